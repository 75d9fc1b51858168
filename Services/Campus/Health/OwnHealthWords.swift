import CercaText

enum OwnHealthWords {
    static let status = Phrase(en: "Your status today", es: "Tu estado hoy", pt: "Sua situação hoje")
    static let mayCome = Phrase(
        en: "You may come to campus.", es: "Puedes venir al campus.", pt: "Você pode vir ao campus.")
    static let stayHome = Phrase(en: "Stay home.", es: "Quédate en casa.", pt: "Fique em casa.")
    static let lastDay = Phrase(
        en: "Your last day at home is", es: "Tu último día en casa es el", pt: "Seu último dia em casa é")
    static let carryOn = Phrase(
        en: "If you feel ill, stay home and tell us here.", es: "Si te sientes mal, quédate en casa y avísanos aquí.",
        pt: "Se você se sentir mal, fique em casa e avise por aqui.")
    static let inReview = Phrase(
        en: "The health office will review your report. Until then nobody is warned.",
        es: "La oficina de salud revisará tu reporte. Hasta entonces no se avisa a nadie.",
        pt: "O serviço de saúde vai revisar seu relato. Até lá, ninguém é avisado.")
    static let call = Phrase(en: "Questions? Call", es: "¿Dudas? Llama al", pt: "Dúvidas? Ligue para")
    static let askOffice = Phrase(
        en: "Questions? Ask the campus health office.", es: "¿Dudas? Pregunta en la oficina de salud del campus.",
        pt: "Dúvidas? Fale com o serviço de saúde do campus.")
    static let check = Phrase(
        en: "Daily symptom check", es: "Revisión diaria de síntomas", pt: "Checagem diária de sintomas")
    static let checkAgain = Phrase(
        en: "Change today's check", es: "Cambiar la revisión de hoy", pt: "Alterar a checagem de hoje")
    static let report = Phrase(en: "Report a test", es: "Reportar una prueba", pt: "Informar um teste")
    static let myPass = Phrase(en: "My pass", es: "Mi pase", pt: "Meu passe")
    static let send = Phrase(en: "Send", es: "Enviar", pt: "Enviar")
    static let whichSymptoms = Phrase(
        en: "Which of these do you have today?", es: "¿Cuáles de estos tienes hoy?", pt: "Quais destes você tem hoje?")
    static let noneIfWell = Phrase(
        en: "If you have none, tick nothing and send.", es: "Si no tienes ninguno, no marques nada y envía.",
        pt: "Se não tiver nenhum, não marque nada e envie.")
    static let onsetHint = Phrase(
        en: "If they began before today.", es: "Si empezaron antes de hoy.", pt: "Se começaram antes de hoje.")
    static let whoSees = Phrase(
        en:
            "Only the health office sees your answer. With symptoms or a positive test, you will be asked to stay home.",
        es:
            "Solo la oficina de salud ve tu respuesta. Con síntomas o una prueba positiva, te pediremos quedarte en casa.",
        pt: "Só o serviço de saúde vê sua resposta. Com sintomas ou teste positivo, vamos pedir que você fique em casa."
    )
}
