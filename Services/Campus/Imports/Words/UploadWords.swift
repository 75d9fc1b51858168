import CercaText

enum UploadWords {
    static let lead = Phrase(
        en: "Send a spreadsheet, see all that it would change, and then confirm.",
        es: "Envía una hoja de cálculo, revisa todo lo que cambiaría y luego confirma.",
        pt: "Envie uma planilha, veja tudo o que mudaria e depois confirme.")
    static let held = Phrase(en: "What is held", es: "Lo que ya hay", pt: "O que já existe")
    static let file = Phrase(en: "File", es: "Archivo", pt: "Arquivo")
    static let fileHint = Phrase(
        en: "CSV, xlsx or zip, up to 10 MB.", es: "CSV, xlsx o zip, de hasta 10 MB.",
        pt: "CSV, xlsx ou zip, de até 10 MB.")
    static let example = Phrase(en: "Download an example", es: "Descargar un ejemplo", pt: "Baixar um exemplo")
    static let preview = Phrase(en: "Preview", es: "Ver vista previa", pt: "Ver a prévia")
    static let options = Phrase(
        en: "If the file is misread", es: "Si el archivo se lee mal", pt: "Se o arquivo for mal lido")
    static let automatic = Phrase(en: "Work it out", es: "Detectar", pt: "Detectar")
    static let firstDay = Phrase(
        en: "The term's first day", es: "Primer día del periodo", pt: "Primeiro dia do período")
    static let lastDay = Phrase(en: "The term's last day", es: "Último día del periodo", pt: "Último dia do período")
    static let daysHint = Phrase(
        en: "For rows that give none.", es: "Para las filas que no lo indican.",
        pt: "Para as linhas que não o informam.")
    static let earlier = Phrase(en: "What is already held", es: "Lo que ya hay", pt: "O que já existe")
    static let keep = Phrase(en: "Keep it, and add to it", es: "Conservarlo y agregar", pt: "Manter e acrescentar")
    static let replace = Phrase(
        en: "Replace it for this term", es: "Reemplazarlo en este periodo", pt: "Substituir neste período")

    static let notYet = Phrase(
        en: "This is a preview. Nothing has changed yet.", es: "Esta es una vista previa. Aún no cambia nada.",
        pt: "Esta é uma prévia. Nada mudou ainda.")
    static let imported = Phrase(
        en: "The file was imported.", es: "El archivo se importó.", pt: "O arquivo foi importado.")
    static let unusable = Phrase(
        en: "No row of this file can be imported. Correct it, and send it again.",
        es: "No se puede importar ninguna fila de este archivo. Corrígelo y envíalo de nuevo.",
        pt: "Nenhuma linha deste arquivo pode ser importada. Corrija-o e envie de novo.")
    static let read = Phrase(en: "Rows read", es: "Filas leídas", pt: "Linhas lidas")
    static let accepted = Phrase(en: "Accepted", es: "Aceptadas", pt: "Aceitas")
    static let duplicate = Phrase(en: "Duplicate", es: "Repetidas", pt: "Repetidas")
    static let rejected = Phrase(en: "Rejected", es: "Rechazadas", pt: "Rejeitadas")
    static let effects = Phrase(en: "Effects", es: "Efectos", pt: "Efeitos")
    static let noEffects = Phrase(
        en: "None besides the accepted rows.", es: "Ninguno, aparte de las filas aceptadas.",
        pt: "Nenhum além das linhas aceitas.")
    static let hiddenEffects = Phrase(
        en: "Effects on cases and contacts, if there are any, are shown only to the health office.",
        es: "Los efectos en casos y contactos, si los hay, solo los ve la oficina de salud.",
        pt: "Os efeitos em casos e contatos, se houver, só são vistos pelo serviço de saúde.")
    static let atHome = Phrase(
        en: "Who must stay home", es: "Quién debe quedarse en casa", pt: "Quem deve ficar em casa")
    static let before = Phrase(en: "Before", es: "Antes", pt: "Antes")
    static let after = Phrase(en: "After", es: "Después", pt: "Depois")
    static let rejectedRows = Phrase(en: "Rejected rows", es: "Filas rechazadas", pt: "Linhas rejeitadas")
    static let allRejected = Phrase(en: "Download the list", es: "Descargar la lista", pt: "Baixar a lista")
    static let replacingRejected = Phrase(
        en: "What the rejected rows stand for counts as missing from the file, and is taken away.",
        es: "Lo que representan las filas rechazadas cuenta como ausente del archivo, y se quita.",
        pt: "O que as linhas rejeitadas representam conta como ausente do arquivo, e é removido.")
    static let columns = Phrase(en: "Columns read", es: "Columnas leídas", pt: "Colunas lidas")
    static let confirm = Phrase(en: "Import", es: "Importar", pt: "Importar")
    static let confirmPart = Phrase(
        en: "Import without the rejected rows", es: "Importar sin las filas rechazadas",
        pt: "Importar sem as linhas rejeitadas")
    static let discard = Phrase(en: "Discard", es: "Descartar", pt: "Descartar")
    static let another = Phrase(en: "Import another file", es: "Importar otro archivo", pt: "Importar outro arquivo")
    static let expired = Phrase(
        en: "A file waits for 30 minutes, and this one is gone. Send it again.",
        es: "Un archivo espera 30 minutos, y este ya no está. Envíalo de nuevo.",
        pt: "Um arquivo espera 30 minutos, e este não está mais aqui. Envie de novo.")
    static let outOfDate = Phrase(
        en: "More rows are rejected now than in the preview, so nothing was imported. Send the file again.",
        es:
            "Ahora se rechazan más filas que en la vista previa, así que no se importó nada. Envía el archivo de nuevo.",
        pt: "Agora há mais linhas rejeitadas do que na prévia, e nada foi importado. Envie o arquivo de novo.")

    static func write(like example: String) -> Phrase {
        Phrase(
            en: "Write it like this: \(example).", es: "Escríbelo así: \(example).", pt: "Escreva assim: \(example).")
    }

    static func firstOf(_ shown: Int, _ all: Int) -> Phrase {
        Phrase(
            en: "These are the first \(shown) of \(all).", es: "Estas son las primeras \(shown) de \(all).",
            pt: "Estas são as primeiras \(shown) de \(all).")
    }
}
