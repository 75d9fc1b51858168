import CercaText

enum RecordWords {
    static let record = Phrase(en: "Health record", es: "Expediente de salud", pt: "Registro de saúde")
    static let today = Phrase(en: "Status today", es: "Estado de hoy", pt: "Situação de hoje")
    static let history = Phrase(en: "History", es: "Historial", pt: "Histórico")
    static let noHistory = Phrase(
        en: "Nothing yet. Tests, cases and their dates will be listed here.",
        es: "Aún no hay nada. Aquí aparecerán las pruebas, los casos y sus fechas.",
        pt: "Ainda não há nada. Testes, casos e suas datas aparecerão aqui.")
    static let when = Phrase(en: "When", es: "Cuándo", pt: "Quando")
    static let about = Phrase(en: "About", es: "Sobre", pt: "Sobre")
    static let what = Phrase(en: "What", es: "Qué", pt: "O quê")
    static let whoSaid = Phrase(en: "Who said so", es: "Quién lo dijo", pt: "Quem informou")
    static let checks = Phrase(en: "Symptom checks", es: "Revisiones de síntomas", pt: "Checagens de sintomas")
    static let symptoms = Phrase(en: "Symptoms", es: "Síntomas", pt: "Sintomas")
    static let noSymptoms = Phrase(en: "None", es: "Ninguno", pt: "Nenhum")
    static let show = Phrase(en: "Show", es: "Mostrar", pt: "Mostrar")
    static let identifier = Phrase(en: "Identifier", es: "Identificador", pt: "Identificador")
    static let phone = Phrase(en: "Phone", es: "Teléfono", pt: "Telefone")
    static let unit = Phrase(en: "Unit", es: "Unidad", pt: "Unidade")
    static let choose = Phrase(en: "Choose", es: "Elegir", pt: "Escolher")
    static let nobody = Phrase(
        en: "The directory is empty. Add a person first.",
        es: "El directorio está vacío. Primero agrega a una persona.",
        pt: "O cadastro está vazio. Primeiro adicione uma pessoa.")
    static let reason = Phrase(en: "Reason", es: "Motivo", pt: "Motivo")
    static let officeOnly = Phrase(
        en: "Only the health office reads it.", es: "Solo lo lee la oficina de salud.", pt: "Só o serviço de saúde lê.")
    static let override = Phrase(en: "Override the dates", es: "Ajustar las fechas", pt: "Ajustar as datas")
    static let overrideLead = Phrase(
        en: "It applies from today. A new case or a later exposure still sends them home.",
        es: "Se aplica desde hoy. Un caso nuevo o una exposición posterior vuelven a pedirle quedarse en casa.",
        pt: "Vale a partir de hoje. Um caso novo ou uma exposição posterior voltam a pedir que fique em casa.")
    static let overridden = Phrase(en: "Set by an officer:", es: "Ajuste de la oficina:", pt: "Ajuste do serviço:")
    static let setDates = Phrase(
        en: "Extend, shorten or impose", es: "Extender, acortar o imponer", pt: "Estender, encurtar ou impor")
    static let lastDay = Phrase(en: "Last day at home", es: "Último día en casa", pt: "Último dia em casa")
    static let release = Phrase(en: "Release now", es: "Dar de alta ahora", pt: "Liberar agora")
    static let withdraw = Phrase(
        en: "Go back to the calculated dates", es: "Volver a las fechas calculadas", pt: "Voltar às datas calculadas")
}
