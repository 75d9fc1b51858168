import CercaCampusAPI
import CercaText

enum ResultWords {
    static let one = HealthTerms.title(HealthEvent.Aspect.result)
    static let sampledOn = Phrase(en: "Day of the sample", es: "Día de la muestra", pt: "Dia da amostra")
    static let test = Phrase(en: "Kind of test", es: "Tipo de prueba", pt: "Tipo de teste")
    static let testHint = Phrase(
        en: "Such as PCR or antigen.", es: "Por ejemplo, PCR o antígeno.", pt: "Por exemplo, PCR ou antígeno.")
    static let sampleID = Phrase(en: "Sample number", es: "Número de muestra", pt: "Número da amostra")
    static let enter = Phrase(en: "Enter a lab result", es: "Anotar un resultado", pt: "Lançar um resultado")
    static let importThem = Phrase(en: "Import results", es: "Importar resultados", pt: "Importar resultados")
    static let correct = Phrase(en: "Correct the result", es: "Corregir el resultado", pt: "Corrigir o resultado")
    static let dismiss = Phrase(en: "Dismiss the result", es: "Descartar el resultado", pt: "Descartar o resultado")
    static let dismissEffect = Phrase(
        en: "For a result of nobody on this campus, or one sent by mistake.",
        es: "Para un resultado que no es de nadie del campus, o que llegó por error.",
        pt: "Para um resultado que não é de ninguém do campus, ou que veio por engano.")
    static let whose = Phrase(en: "Whose is it?", es: "¿De quién es?", pt: "De quem é?")
    static let move = Phrase(en: "It is someone else's", es: "Es de otra persona", pt: "É de outra pessoa")
    static let give = Phrase(en: "Assign", es: "Asignar", pt: "Atribuir")
    static let makePerson = Phrase(
        en: "Add as a new person", es: "Agregar como persona nueva", pt: "Adicionar como pessoa nova")

    static func title(_ state: TestResult.State) -> Phrase {
        switch state {
        case .waiting: Phrase(en: "Match nobody", es: "Sin persona", pt: "Sem pessoa")
        case .matched: Phrase(en: "In a record", es: "En un expediente", pt: "Em um registro")
        case .dismissed: Phrase(en: "Dismissed", es: "Descartados", pt: "Descartados")
        }
    }

    static func none(_ state: TestResult.State) -> Phrase {
        guard state == .waiting else {
            return Phrase(
                en: "No results here. Import a laboratory's file, or enter one in a person's record.",
                es: "Aquí no hay resultados. Importa el archivo de un laboratorio o anota uno en un expediente.",
                pt: "Não há resultados aqui. Importe o arquivo de um laboratório ou lance um em um registro.")
        }
        return Phrase(
            en: "Nothing is waiting. An imported result that matches nobody will wait here for you.",
            es: "No hay nada en espera. Un resultado importado que no coincida con nadie te esperará aquí.",
            pt: "Nada está em espera. Um resultado importado que não corresponda a ninguém esperará aqui.")
    }
}
