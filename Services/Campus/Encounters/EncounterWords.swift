import CercaText

/// What members read about whom they met.
enum EncounterWords {
    static let lead = Phrase(
        en: "Record whom you spent time with, so that either of you can be warned.",
        es: "Registra con quién estuviste, para poder avisar a cualquiera de los dos.",
        pt: "Registre com quem você esteve, para que qualquer um dos dois possa ser avisado.")
    static let none = Phrase(
        en: "No meetings yet. Show your code to someone, or add a meeting by hand.",
        es: "Aún no hay encuentros. Muestra tu código a alguien o agrega un encuentro a mano.",
        pt: "Ainda não há encontros. Mostre seu código a alguém ou adicione um encontro à mão.")
    static let showCode = Phrase(
        en: "Show my meeting code", es: "Mostrar mi código de encuentro", pt: "Mostrar meu código de encontro")
    static let myCode = Phrase(en: "My code", es: "Mi código", pt: "Meu código")
    static let myCodeLead = Phrase(
        en: "Let the other person scan this with their camera. They will see your name. It works for five minutes.",
        es: "Pide a la otra persona que lo escanee con su cámara. Verá tu nombre. Sirve por cinco minutos.",
        pt: "Peça à outra pessoa que escaneie com a câmera. Ela verá seu nome. Vale por cinco minutos.")
    static let theirCode = Phrase(
        en: "The other person's code", es: "Código de la otra persona", pt: "Código da outra pessoa")
    static let addByHand = Phrase(en: "Add by hand", es: "Agregar a mano", pt: "Adicionar à mão")
    static let byHandLead = Phrase(
        en:
            "They are not told that you named them. To protect everyone's privacy, we do not say whether we know them, so check what you type.",
        es:
            "No se le dirá que la nombraste. Por privacidad no decimos si la conocemos, así que revisa lo que escribes.",
        pt:
            "A pessoa não saberá que você a citou. Por privacidade não dizemos se a conhecemos, então confira o que digitar."
    )
    static let record = Phrase(en: "Record the meeting", es: "Registrar el encuentro", pt: "Registrar o encontro")
    static let person = Phrase(en: "Person", es: "Persona", pt: "Pessoa")
    static let personHint = Phrase(
        en: "Their enrolment number, user name or mail address. For someone from outside, their name.",
        es: "Su matrícula, usuario o correo. Si es de fuera, su nombre.",
        pt: "A matrícula, o usuário ou o e-mail. Se for de fora, o nome.")
    static let phoneHint = Phrase(
        en: "Only for someone from outside the university.", es: "Solo para alguien de fuera de la universidad.",
        pt: "Só para alguém de fora da universidade.")
    static let start = Phrase(en: "When", es: "Cuándo", pt: "Quando")
    static let minutes = Phrase(en: "Minutes together", es: "Minutos juntos", pt: "Minutos juntos")
    static let metres = Phrase(en: "Distance in metres", es: "Distancia en metros", pt: "Distância em metros")
    static let ending = Phrase(
        en: "We have just spent that time together", es: "Acabamos de pasar ese tiempo juntos",
        pt: "Acabamos de passar esse tempo juntos")
    static let starting = Phrase(
        en: "We are starting now", es: "Estamos empezando ahora", pt: "Estamos começando agora")
    static let scannedYou = Phrase(en: "Scanned your code", es: "Escaneó tu código", pt: "Escaneou seu código")
    static let yourself = Phrase(
        en: "That is you. Give the other person's.", es: "Eres tú. Indica el de la otra persona.",
        pt: "É você. Informe o da outra pessoa.")
    static let badDistance = Phrase(
        en: "Write a distance from 0 to 100 metres, or leave it empty.",
        es: "Escribe una distancia de 0 a 100 metros o déjala vacía.",
        pt: "Escreva uma distância de 0 a 100 metros ou deixe vazio.")

    static func meeting(with name: String) -> Phrase {
        Phrase(en: "Meeting with \(name)", es: "Encuentro con \(name)", pt: "Encontro com \(name)")
    }
}
