import CercaBase
import CercaPages
import CercaText

enum CodeTableWords {
    static let faultsShown = 50

    static let title = Phrase(en: "Issue from a table", es: "Emitir desde una tabla", pt: "Emitir de uma planilha")
    static let lead = Phrase(
        en: "One code for each row. If any row is wrong, none is issued.",
        es: "Un código por fila. Si alguna fila está mal, no se emite ninguno.",
        pt: "Um código por linha. Se alguma linha estiver errada, nenhum é emitido.")
    static let file = Phrase(en: "Table of results", es: "Tabla de resultados", pt: "Planilha de resultados")
    static let fileHint = Phrase(
        en: "CSV or Excel, up to 5,000 rows and 4 MB.", es: "CSV o Excel, hasta 5,000 filas y 4 MB.",
        pt: "CSV ou Excel, até 5.000 linhas e 4 MB.")
    static let dateOrder = Phrase(en: "Order of dates", es: "Orden de las fechas", pt: "Ordem das datas")
    static let dateOrders: Field.Choices = [
        ("any", Phrase(en: "Work it out from the file", es: "Deducirlo del archivo", pt: "Deduzir do arquivo")),
        ("dmy", Phrase(en: "Day first (dmy)", es: "Primero el día (dmy)", pt: "Primeiro o dia (dmy)")),
        ("mdy", Phrase(en: "Month first (mdy)", es: "Primero el mes (mdy)", pt: "Primeiro o mês (mdy)")),
        ("ymd", Phrase(en: "Year first (ymd)", es: "Primero el año (ymd)", pt: "Primeiro o ano (ymd)")),
    ]
    static let sheet = Phrase(en: "Sheet", es: "Hoja", pt: "Aba")
    static let mode = Phrase(en: "What to do", es: "Qué hacer", pt: "O que fazer")
    static let forReal = Phrase(en: "Issue the codes", es: "Emitir los códigos", pt: "Emitir os códigos")
    static let onlyCheck = Phrase(en: "Only check the table", es: "Solo revisar la tabla", pt: "Só conferir a planilha")
    static let replace = Phrase(
        en: "Revoke its lost codes, and issue new ones", es: "Revocar sus códigos perdidos y emitir otros",
        pt: "Revogar os códigos perdidos e emitir outros")
    static let submit = Phrase(en: "Send the table", es: "Enviar la tabla", pt: "Enviar a planilha")
    static let layout = Phrase(en: "What it should hold", es: "Qué debe contener", pt: "O que ela deve conter")
    static let columns = Phrase(
        en:
            "A reference, a result, and the date of onset or of the test, in any order. Other columns are ignored, and the file is not kept.",
        es:
            "Una referencia, un resultado y la fecha de inicio de síntomas o de la prueba, en cualquier orden. Las demás columnas se ignoran y el archivo no se guarda.",
        pt:
            "Uma referência, um resultado e a data de início dos sintomas ou do teste, em qualquer ordem. As outras colunas são ignoradas e o arquivo não é guardado."
    )

    static let read = Phrase(en: "Rows read", es: "Filas leídas", pt: "Linhas lidas")
    static let accepted = Phrase(en: "Accepted", es: "Aceptadas", pt: "Aceitas")
    static let duplicate = Phrase(en: "Duplicates", es: "Duplicadas", pt: "Duplicadas")
    static let rejected = Phrase(en: "Rejected", es: "Rechazadas", pt: "Rejeitadas")
    static let ignored = Phrase(en: "Columns not used", es: "Columnas sin usar", pt: "Colunas não usadas")
    static let download = Phrase(en: "Download as CSV", es: "Descargar en CSV", pt: "Baixar em CSV")
    static let issued = Phrase(
        en: "Print or download the codes now: they cannot be shown again.",
        es: "Imprime o descarga los códigos ahora: no volverán a mostrarse.",
        pt: "Imprima ou baixe os códigos agora: eles não serão mostrados de novo.")
    static let checked = Phrase(
        en: "The table is in order. No code was issued.", es: "La tabla está bien. No se emitió ningún código.",
        pt: "A planilha está certa. Nenhum código foi emitido.")
    static let nothingNew = Phrase(
        en: "No row needs a code. A reference gets no other while its code still works.",
        es: "Ninguna fila necesita código. Una referencia no recibe otro mientras el suyo siga vigente.",
        pt: "Nenhuma linha precisa de código. Uma referência não recebe outro enquanto o seu for válido.")
    static let refused = Phrase(
        en: "No code was issued. Correct or remove these rows, and send the table again.",
        es: "No se emitió ningún código. Corrige o quita estas filas y envía la tabla de nuevo.",
        pt: "Nenhum código foi emitido. Corrija ou remova estas linhas e envie a planilha de novo.")

    static func unreadable(_ cause: String) -> Phrase {
        Phrase(
            en: "The table cannot be read: \(cause)", es: "No se puede leer la tabla: \(cause)",
            pt: "Não foi possível ler a planilha: \(cause)")
    }

    static func example(on day: UTCDay) -> Phrase {
        let (first, second) = (day.advanced(by: -3), day.advanced(by: -1))
        func table(_ header: String, _ result: String) -> String {
            "\(header)\nA-1041,\(result),\(first)\nA-1042,\(result),\(second)"
        }
        return Phrase(
            en: table("reference,result,onset", "positive"), es: table("referencia,resultado,inicio", "positivo"),
            pt: table("referência,resultado,início", "positivo"))
    }
}
