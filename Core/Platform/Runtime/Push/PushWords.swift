import CercaText

enum PushWords {
    static let thisDevice = Phrase(en: "This device", es: "Este dispositivo", pt: "Este aparelho")
    static let browser = Phrase(en: "Browser", es: "Navegador", pt: "Navegador")
    static let browserLead = Phrase(
        en:
            "Get alerts even when this page is closed. They keep coming after you sign out, so use a device of your own.",
        es:
            "Recibe alertas aunque esta página esté cerrada. Siguen llegando si cierras sesión: usa un dispositivo tuyo.",
        pt:
            "Receba alertas mesmo com esta página fechada. Eles continuam depois que você sai da conta: use um aparelho seu."
    )
    static let turnOn = Phrase(en: "Turn on alerts", es: "Activar alertas", pt: "Ativar alertas")
    static let isOn = Phrase(
        en: "Alerts are on here.", es: "Las alertas están activas aquí.", pt: "Os alertas estão ativos aqui.")
    static let unsupported = Phrase(
        en: "This browser cannot show alerts. On an iPhone, add this site to the Home Screen and open it from there.",
        es:
            "Este navegador no puede mostrar alertas. En un iPhone, agrega el sitio a la pantalla de inicio y ábrelo desde ahí.",
        pt: "Este navegador não mostra alertas. No iPhone, adicione o site à Tela de Início e abra por lá.")
    static let blocked = Phrase(
        en: "Notifications are blocked for this site. Allow them in the browser's settings, then reload this page.",
        es:
            "Las notificaciones de este sitio están bloqueadas. Permítelas en los ajustes del navegador y recarga la página.",
        pt:
            "As notificações deste site estão bloqueadas. Permita-as nas configurações do navegador e recarregue a página."
    )
    static let failed = Phrase(
        en: "Alerts could not be turned on. Check your connection and try again, outside a private window.",
        es: "No se pudieron activar las alertas. Revisa tu conexión e intenta de nuevo, fuera de una ventana privada.",
        pt: "Não foi possível ativar os alertas. Confira sua conexão e tente de novo, fora de uma janela anônima.")

    static let ntfyApp = Phrase(en: "The ntfy app", es: "La app ntfy", pt: "O app ntfy")
    static let ntfyLead = Phrase(
        en: "Make a topic and subscribe to it in the app. Keep its name secret. The ntfy server can read your alerts.",
        es:
            "Crea un tema y suscríbete a él en la app. No compartas su nombre. El servidor de ntfy puede leer tus alertas.",
        pt: "Crie um tópico e assine-o no app. Não divulgue o nome dele. O servidor do ntfy pode ler seus alertas.")
    static let addTopic = Phrase(en: "Make a topic", es: "Crear un tema", pt: "Criar um tópico")
    static let topicAdded = Phrase(
        en: "Now subscribe in the ntfy app, with the server and topic below.",
        es: "Ahora suscríbete en la app ntfy, con el servidor y el tema de abajo.",
        pt: "Agora assine no app ntfy, com o servidor e o tópico abaixo.")
    static let ntfyServer = Phrase(en: "ntfy server:", es: "Servidor de ntfy:", pt: "Servidor do ntfy:")
    static let ntfyTopic = Phrase(en: "Topic:", es: "Tema:", pt: "Tópico:")

    static let places = Phrase(
        en: "Where your alerts go", es: "Adónde llegan tus alertas", pt: "Para onde vão seus alertas")
    static let place = Phrase(en: "Where", es: "Dónde", pt: "Onde")
    static let added = Phrase(en: "Added", es: "Agregado", pt: "Adicionado")
    static let remove = Phrase(en: "Remove", es: "Quitar", pt: "Remover")
    static let failing = Phrase(en: "Last alert failed", es: "Falló la última alerta", pt: "O último alerta falhou")
    static let nowhere = Phrase(
        en: "Your alerts go nowhere yet. Turn them on for a device first.",
        es: "Tus alertas aún no llegan a ningún lado. Primero actívalas en un dispositivo.",
        pt: "Seus alertas ainda não vão para lugar nenhum. Primeiro ative-os em um aparelho.")

    static let sendTest = Phrase(en: "Send a test", es: "Enviar una prueba", pt: "Enviar um teste")
    static let testSent = Phrase(
        en: "The test is on its way.", es: "La prueba va en camino.", pt: "O teste está a caminho.")
    static let testTitle = Phrase(en: "Test alert", es: "Alerta de prueba", pt: "Alerta de teste")
    static let testText = Phrase(
        en: "Alerts reach this device.", es: "Las alertas sí llegan a este dispositivo.",
        pt: "Os alertas estão chegando a este aparelho.")
    static let testedJustNow = Phrase(
        en: "Wait \(Push.testInterval.wholeSeconds) seconds between tests.",
        es: "Espera \(Push.testInterval.wholeSeconds) segundos entre pruebas.",
        pt: "Espere \(Push.testInterval.wholeSeconds) segundos entre os testes.")

    static let tooMany = Phrase(
        en: "Alerts can go to \(Push.subscriptionLimit) places at most. Remove one first.",
        es: "Las alertas pueden llegar a \(Push.subscriptionLimit) lugares como máximo. Primero quita uno.",
        pt: "Os alertas podem ir para no máximo \(Push.subscriptionLimit) lugares. Primeiro remova um.")
    static let noNtfy = Phrase(
        en: "This site has no ntfy server. Its operator can name one with --ntfy-url.",
        es: "Este sitio no tiene servidor de ntfy. Quien lo opera puede indicar uno con --ntfy-url.",
        pt: "Este site não tem servidor do ntfy. Quem o opera pode indicar um com --ntfy-url.")
    static let badEndpoint = Phrase(
        en:
            "Give a public HTTPS URL of up to \(Endpoint.lengthLimit) characters. The operator can allow a private address with --push-networks.",
        es:
            "Indica una URL HTTPS pública de hasta \(Endpoint.lengthLimit) caracteres. Quien opera el sitio puede permitir una dirección privada con --push-networks.",
        pt:
            "Informe uma URL HTTPS pública de até \(Endpoint.lengthLimit) caracteres. Quem opera o site pode permitir um endereço privado com --push-networks."
    )
    static let badKey = Phrase(
        en: "Give the browser's P-256 key: 65 bytes in base64url.",
        es: "Indica la clave P-256 del navegador: 65 bytes en base64url.",
        pt: "Informe a chave P-256 do navegador: 65 bytes em base64url.")
    static let badSecret = Phrase(
        en: "Give the browser's secret: 16 bytes in base64url.",
        es: "Indica el secreto del navegador: 16 bytes en base64url.",
        pt: "Informe o segredo do navegador: 16 bytes em base64url.")
}
