import CercaText

enum CaseWords {
    static let one = Phrase(en: "Case", es: "Caso", pt: "Caso")
    static let onset = Phrase(en: "First day of symptoms", es: "Primer día de síntomas", pt: "Primeiro dia de sintomas")
    static let onsetHint = Phrase(
        en: "Without it, day 0 comes from the positive results, or else is the day of the report.",
        es: "Sin él, el día 0 sale de los resultados positivos o, si no hay, es el día del reporte.",
        pt: "Sem ele, o dia 0 vem dos resultados positivos ou, se não houver, é o dia do relato.")
    static let atHomeSince = Phrase(en: "At home since", es: "En casa desde", pt: "Em casa desde")
    static let atHomeHint = Phrase(
        en: "Their first whole day at home, if that was before the report.",
        es: "Su primer día completo en casa, si fue antes del reporte.",
        pt: "O primeiro dia inteiro em casa, se foi antes do relato.")
    static let profile = Phrase(en: "Disease profile", es: "Perfil de enfermedad", pt: "Perfil de doença")
    static let note = Phrase(en: "Note", es: "Nota", pt: "Nota")
    static let dayZero = Phrase(en: "Day 0", es: "Día 0", pt: "Dia 0")
    static let reported = Phrase(en: "Reported", es: "Reportado", pt: "Relatado")
    static let calculatedEnd = Phrase(en: "Calculated end", es: "Fin calculado", pt: "Fim calculado")
    static let awaitsReview = Phrase(en: "Awaits review", es: "Por revisar", pt: "A revisar")
    static let all = Phrase(en: "All", es: "Todos", pt: "Todos")
    static let add = Phrase(en: "Add a case", es: "Agregar un caso", pt: "Adicionar um caso")
    static let whose = Phrase(
        en: "Find the person. They need no account.", es: "Busca a la persona. No necesita una cuenta.",
        pt: "Encontre a pessoa. Ela não precisa de conta.")
    static let newPerson = Phrase(
        en: "Add someone who is not listed", es: "Agregar a alguien que no aparece",
        pt: "Adicionar alguém que não aparece")
    static let export = Phrase(en: "Download all as CSV", es: "Descargar todos en CSV", pt: "Baixar todos em CSV")
    static let none = Phrase(
        en: "No cases here. They come from self-reports, from imported results, or from “Add a case”.",
        es: "Aquí no hay casos. Llegan por reportes propios, por resultados importados o con «Agregar un caso».",
        pt: "Não há casos aqui. Eles vêm de autodeclarações, de resultados importados ou de “Adicionar um caso”.")
    static let review = Phrase(
        en: "This is a self-report. It asks the person to stay home, and nobody is traced until you accept it.",
        es: "Es un reporte propio. Pide a la persona quedarse en casa, y no se rastrea a nadie hasta que lo aceptes.",
        pt: "É uma autodeclaração. Ela pede que a pessoa fique em casa, e ninguém é rastreado até você aceitá-la.")
    static let accept = Phrase(en: "Accept and trace", es: "Aceptar y rastrear", pt: "Aceitar e rastrear")
    static let change = Phrase(en: "Change the case", es: "Cambiar el caso", pt: "Alterar o caso")
    static let discard = Phrase(en: "Discard the case", es: "Descartar el caso", pt: "Descartar o caso")
    static let discardEffect = Phrase(
        en: "Its isolation ends, and its contacts are released. A date that an officer extended or imposed stays.",
        es:
            "Termina su aislamiento y se libera a sus contactos. Una fecha extendida o impuesta por la oficina se mantiene.",
        pt: "O isolamento termina e os contatos são liberados. Uma data estendida ou imposta pelo serviço permanece.")
    static let actions = Phrase(en: "Actions", es: "Acciones", pt: "Ações")
    static let code = Phrase(en: "Exposure code", es: "Código de exposición", pt: "Código de exposição")
    static let issueCode = Phrase(en: "Issue a code", es: "Emitir un código", pt: "Emitir um código")
    static let codeUse = Phrase(
        en:
            "With it, the person's exposure app can warn those who were near. The exposure service gets dates, and no name.",
        es:
            "Con él, su app de exposición puede avisar a quienes estuvieron cerca. El servicio recibe fechas y ningún nombre.",
        pt: "Com ele, o app de exposição da pessoa pode avisar quem esteve perto. O serviço recebe datas e nenhum nome."
    )
    static let codeOnce = Phrase(
        en: "Give it to the person now. It is not stored, and cannot be shown again. It works until",
        es: "Dáselo ahora a la persona. No se guarda ni puede mostrarse de nuevo. Sirve hasta el",
        pt: "Entregue-o agora à pessoa. Ele não é guardado nem pode ser mostrado de novo. Vale até")
}
