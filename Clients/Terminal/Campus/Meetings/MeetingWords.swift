import CercaText

enum MeetingWords {
    static let title = Phrase(en: "Meetings", es: "Encuentros", pt: "Encontros")
    static let none = Phrase(
        en: "No meetings yet. When you meet someone, one of you shows a code and the other types it.",
        es: "Aún no hay encuentros. Cuando veas a alguien, uno muestra su código y el otro lo escribe.",
        pt: "Ainda não há encontros. Ao encontrar alguém, um mostra o código e o outro o digita.")
    static let showMine = Phrase(en: "Show my code", es: "Mostrar mi código", pt: "Mostrar meu código")
    static let typeTheirs = Phrase(en: "Type theirs", es: "Escribir el suyo", pt: "Digitar outro")
    static let howToShow = Phrase(
        en: "The other person scans or types this code. It changes by itself.",
        es: "La otra persona escanea o escribe este código. Cambia solo.",
        pt: "A outra pessoa lê ou digita este código. Ele muda sozinho.")
    static let code = Phrase(en: "Their code", es: "Su código", pt: "Código da pessoa")
    static let codeHint = Phrase(
        en: "They find it under Meetings.", es: "Lo encuentra en Encuentros.", pt: "Ela o acha em Encontros.")
    static let minutes = Phrase(en: "Minutes", es: "Minutos", pt: "Minutos")
    static let minutesHint = Phrase(en: "Your time together", es: "El tiempo juntos", pt: "O tempo juntos")
    static let badMinutes = Phrase(
        en: "Write the minutes as a whole number, such as 15.",
        es: "Escribe los minutos como un número entero, por ejemplo 15.",
        pt: "Escreva os minutos como um número inteiro, por exemplo 15.")
    static let justEnded = Phrase(en: "It has just ended", es: "Acaba de terminar", pt: "Acabou de terminar")
    static let starting = Phrase(en: "It is starting", es: "Está empezando", pt: "Está começando")
    static let unknown = Phrase(en: "I do not know", es: "No lo sé", pt: "Não sei")
    static let saved = Phrase(en: "The meeting is saved.", es: "Se guardó el encuentro.", pt: "O encontro foi salvo.")
}
