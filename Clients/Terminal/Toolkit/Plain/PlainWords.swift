import CercaText

enum PlainWords {
    static let choices = Phrase(en: "Choices:", es: "Opciones:", pt: "Opções:")
    static let prompt = Phrase(en: "Your choice", es: "Tu elección", pt: "Sua escolha")
    static let back = Phrase(en: "Back", es: "Volver", pt: "Voltar")
    static let edit = Phrase(en: "Change the answers", es: "Cambiar las respuestas", pt: "Mudar as respostas")
    static let always = Phrase(
        en: "r: Read again. l: Español. ?: Help. q: Quit.", es: "r: Releer. l: Português. ?: Ayuda. q: Salir.",
        pt: "r: Reler. l: English. ?: Ajuda. q: Sair.")
    static let help = Phrase(
        en: "Type a choice's letter or number, then Enter. Warnings are announced as they come. "
            + "Tracing goes on after you quit.",
        es: "Escribe la letra o el número de una opción y presiona Enter. Los avisos se anuncian al llegar. "
            + "El rastreo sigue aunque salgas.",
        pt: "Digite a letra ou o número de uma opção e tecle Enter. Os avisos são anunciados quando chegam. "
            + "O rastreamento continua depois que você sai.")
    static let form = Phrase(
        en: "Answer each question. Enter alone keeps the answer in brackets, and 0 goes back.",
        es: "Responde cada pregunta. Enter solo conserva la respuesta entre corchetes, y 0 vuelve atrás.",
        pt: "Responda a cada pergunta. Enter sozinho mantém a resposta entre colchetes, e 0 volta.")
    static let composer = Phrase(
        en: "Each line that you type is sent. Enter alone gives the choices, and 0 goes back.",
        es: "Cada línea que escribas se envía. Enter solo muestra las opciones, y 0 vuelve atrás.",
        pt: "Cada linha digitada é enviada. Enter sozinho mostra as opções, e 0 volta.")
    static let notAChoice = Phrase(
        en: "That is not one of the choices.", es: "Esa no es una de las opciones.", pt: "Essa não é uma das opções.")
    static let noPicture = Phrase(
        en: "The QR code is not drawn in this mode. Save it as an image.",
        es: "En este modo no se dibuja el código QR. Guárdalo como imagen.",
        pt: "Neste modo o código QR não é desenhado. Salve-o como imagem.")
}
