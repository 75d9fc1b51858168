import CercaText

enum DownloadWords {
    static let lead = Phrase(
        en: "Install the app, check that it is genuine, and join your health authority.",
        es: "Instala la app, comprueba que es auténtica y únete a tu autoridad de salud.",
        pt: "Instale o app, confira se é autêntico e conecte-se à sua autoridade de saúde.")
    static let none = Phrase(
        en: "There is nothing to download yet. Watch the news for the release.",
        es: "Aún no hay nada que descargar. Sigue las noticias para enterarte del lanzamiento.",
        pt: "Ainda não há nada para baixar. Acompanhe as notícias para saber do lançamento.")
    static let version = Phrase(en: "Version", es: "Versión", pt: "Versão")
    static let address = Phrase(en: "Address", es: "Dirección", pt: "Endereço")
    static let fingerprint = Phrase(en: "Fingerprint", es: "Huella", pt: "Impressão digital")
    static let byMail = Phrase(
        en: "Register your phone, and the link to install the app comes by mail.",
        es: "Registra tu teléfono y recibirás por correo el enlace para instalar la app.",
        pt: "Cadastre seu telefone e receba por e-mail o link para instalar o app.")
    static let howToCheck = Phrase(
        en: "How to check the file", es: "Cómo comprobar el archivo", pt: "Como conferir o arquivo")
    static let checking = Phrase(
        en:
            "On Linux, run this in the folder that holds the file. If it reports a failure, delete the file and do not install it.",
        es: "En Linux, ejecuta esto en la carpeta del archivo. Si indica un fallo, borra el archivo y no lo instales.",
        pt: "No Linux, execute isto na pasta do arquivo. Se indicar falha, apague o arquivo e não o instale.")
    static let join = Phrase(
        en: "Join the health authority", es: "Únete a la autoridad de salud", pt: "Conecte-se à autoridade de saúde")
    static let joining = Phrase(
        en: "On Linux, cerca-tui asks for these the first time that you open it.",
        es: "En Linux, cerca-tui te pide estos datos la primera vez que lo abres.",
        pt: "No Linux, o cerca-tui pede estes dados na primeira vez que você o abre.")
    static let byCommand = Phrase(
        en: "Or run this. Add --consent to agree to take part and turn tracing on.",
        es: "O ejecuta esto. Agrega --consent para aceptar participar y encender el rastreo.",
        pt: "Ou execute isto. Acrescente --consent para aceitar participar e ligar o rastreamento.")
    static let compare = Phrase(
        en: "If you can, compare the fingerprint with one that the authority gave out elsewhere, such as on a poster.",
        es: "Si puedes, compara la huella con la que la autoridad haya difundido por otro medio, como un cartel.",
        pt: "Se puder, compare a impressão digital com a que a autoridade divulgou por outro meio, como um cartaz.")

    static func download(for platform: AppPackage.Platform) -> Phrase {
        Phrase(
            en: "Download for \(platform.title)", es: "Descargar para \(platform.title)",
            pt: "Baixar para \(platform.title)")
    }
}
