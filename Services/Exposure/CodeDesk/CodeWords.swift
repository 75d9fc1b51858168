import CercaBase
import CercaText
import CercaVerificationAPI

enum CodeWords {
    static let codes = Phrase(en: "Codes", es: "Códigos", pt: "Códigos")
    static let issue = Phrase(en: "Issue a code", es: "Emitir un código", pt: "Emitir um código")
    static let issueLead = Phrase(
        en: "With a code, a patient reports their result from their own device.",
        es: "Con un código, cada paciente reporta su resultado desde su propio dispositivo.",
        pt: "Com um código, cada paciente informa seu resultado do próprio dispositivo.")
    static let issueIt = Phrase(en: "Issue the code", es: "Emitir el código", pt: "Emitir o código")
    static let another = Phrase(en: "Issue another", es: "Emitir otro", pt: "Emitir outro")
    static let follow = Phrase(en: "See its status", es: "Ver su estado", pt: "Ver a situação")
    static let ready = Phrase(en: "The code is ready", es: "El código está listo", pt: "O código está pronto")
    static let shownOnce = Phrase(
        en:
            "Read it out or print it now: it cannot be shown again. Note the receipt, to see later whether it was used.",
        es: "Díctalo o imprímelo ahora: no volverá a mostrarse. Anota el recibo para saber después si se usó.",
        pt: "Dite ou imprima agora: ele não será mostrado de novo. Anote o recibo para saber depois se foi usado.")

    static let result = Phrase(en: "Result", es: "Resultado", pt: "Resultado")
    static let onset = Phrase(en: "Symptoms began", es: "Inicio de síntomas", pt: "Início dos sintomas")
    static let tested = Phrase(en: "Date of the test", es: "Fecha de la prueba", pt: "Data do teste")
    static let reference = Phrase(en: "Reference", es: "Referencia", pt: "Referência")
    static let referenceHint = Phrase(
        en: "Such as the sample's number. It is erased when the code is used.",
        es: "Por ejemplo, el folio de la muestra. Se borra cuando se usa el código.",
        pt: "Por exemplo, o número da amostra. É apagada quando o código é usado.")
    static let receipt = Phrase(en: "Receipt", es: "Recibo", pt: "Recibo")
    static let issuedOn = Phrase(en: "Issued", es: "Emitido", pt: "Emitido")
    static let state = Phrase(en: "Status", es: "Estado", pt: "Situação")
    static let usableUntil = Phrase(en: "Valid until", es: "Válido hasta", pt: "Válido até")

    static let listLead = Phrase(
        en: "Search by receipt or by a whole reference. A used code loses its reference, to protect the patient.",
        es:
            "Busca por recibo o por referencia completa. Un código usado pierde su referencia, para proteger al paciente.",
        pt:
            "Busque por recibo ou pela referência completa. Um código usado perde a referência, para proteger o paciente."
    )
    static let none = Phrase(
        en: "There are no codes from the last two weeks. Issue one when a test is positive.",
        es: "No hay códigos de las últimas dos semanas. Emite uno cuando una prueba sea positiva.",
        pt: "Não há códigos das últimas duas semanas. Emita um quando um teste der positivo.")
    static let checkTitle = Phrase(
        en: "Does a code not work?", es: "¿Un código no funciona?", pt: "Um código não funciona?")
    static let digits = Phrase(en: "Its 12 digits", es: "Sus 12 dígitos", pt: "Os 12 dígitos")
    static let check = Phrase(en: "Check", es: "Consultar", pt: "Consultar")
    static let revoke = Phrase(en: "Revoke", es: "Revocar", pt: "Revogar")
    static let askRevoke = Phrase(
        en: "It will stop working at once. Revoke it?", es: "Dejará de funcionar de inmediato. ¿Continuar?",
        pt: "Deixará de funcionar na hora. Continuar?")
    static let noLongerWorks = Phrase(en: "It no longer works.", es: "Ya no funciona.", pt: "Não funciona mais.")

    static let unknown = Phrase(
        en: "No recent code has these 12 digits. Check them, or issue a new one.",
        es: "Ningún código reciente tiene estos 12 dígitos. Revísalos o emite otro.",
        pt: "Nenhum código recente tem estes 12 dígitos. Confira ou emita outro.")
    static let cannotRevoke = Phrase(
        en: "This code has been used or has expired, so there is nothing to revoke.",
        es: "Este código ya se usó o venció, así que no hay nada que revocar.",
        pt: "Este código já foi usado ou venceu, então não há o que revogar.")
    static let onlyConfirmed = Phrase(
        en: "This kind of result gets no code here. Under DP-3T only a positive test does.",
        es: "Este tipo de resultado no lleva código aquí. Con DP-3T solo lo lleva una prueba positiva.",
        pt: "Este tipo de resultado não recebe código aqui. Com DP-3T só um teste positivo recebe.")
    static let noDate = Phrase(
        en: "One of the two dates is needed.", es: "Hace falta una de las dos fechas.",
        pt: "É preciso uma das duas datas.")
    static let onsetHint = Phrase(
        en: "Give this date or, without symptoms, that of the test.",
        es: "Indica esta fecha o, si no hay síntomas, la de la prueba.",
        pt: "Informe esta data ou, sem sintomas, a do teste.")
    static let referenceRule = Phrase(
        en: "Use one line of at most \(CodeOrder.referenceLimit) characters.",
        es: "Usa una línea de \(CodeOrder.referenceLimit) caracteres como máximo.",
        pt: "Use uma linha de no máximo \(CodeOrder.referenceLimit) caracteres.")
    static let referenceTaken = Phrase(
        en: "This reference has a code that still works. If it was lost, revoke it under Codes first.",
        es: "Esta referencia tiene un código vigente. Si se perdió, primero revócalo en Códigos.",
        pt: "Esta referência tem um código válido. Se ele foi perdido, revogue-o antes em Códigos.")

    static func dateRule(_ days: ClosedRange<UTCDay>) -> Phrase {
        let (first, last) = (days.lowerBound, days.upperBound)
        return Phrase(
            en: "Give a date from \(first) to \(last).", es: "Indica una fecha entre \(first) y \(last).",
            pt: "Informe uma data entre \(first) e \(last).")
    }

    static let didRevoke = Phrase(en: "Revoked a code", es: "Revocó un código", pt: "Revogou um código")
    static let didRead = Phrase(
        en: "Read codes' references", es: "Consultó referencias de códigos", pt: "Consultou referências de códigos")

    static func didIssue(_ count: Int) -> Phrase {
        let noun = count.counting("código").drop { $0 != " " }
        return Phrase(
            en: "Issued \(count.counting("code"))", es: "Emitió \(count)\(noun)", pt: "Emitiu \(count)\(noun)")
    }
}

extension TestType {
    var title: Phrase {
        switch self {
        case .confirmed: Phrase(en: "Positive test", es: "Prueba positiva", pt: "Teste positivo")
        case .likely:
            Phrase(en: "Likely case, with no test", es: "Caso probable, sin prueba", pt: "Caso provável, sem teste")
        case .negative:
            Phrase(
                en: "Negative test, which withdraws a likely case", es: "Prueba negativa, que retira un caso probable",
                pt: "Teste negativo, que retira um caso provável")
        case .userReport:
            Phrase(en: "The patient's own report", es: "Reporte del propio paciente", pt: "Relato do próprio paciente")
        }
    }
}
