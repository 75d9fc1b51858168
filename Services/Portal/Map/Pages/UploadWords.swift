import CercaText

enum UploadWords {
    static let lead = Phrase(
        en: "A new release replaces the last one all at once. If a file cannot be read, nothing changes.",
        es: "Una entrega nueva reemplaza a la anterior de una sola vez. Si un archivo no se puede leer, nada cambia.",
        pt: "Uma nova versão substitui a anterior de uma só vez. Se um arquivo não puder ser lido, nada muda.")
    static let upload = Phrase(en: "Import", es: "Importar", pt: "Importar")
    static let uploaded = Phrase(en: "Uploaded map data", es: "Subió datos del mapa", pt: "Enviou dados do mapa")
    static let part = Phrase(en: "What the file holds", es: "Qué contiene el archivo", pt: "O que o arquivo contém")
    static let file = Phrase(en: "File", es: "Archivo", pt: "Arquivo")
    static let sending = Phrase(en: "Sending", es: "Enviando", pt: "Enviando")
    static let dryRun = Phrase(
        en: "Only check it, and change nothing", es: "Solo revisarlo, sin cambiar nada",
        pt: "Apenas verificar, sem mudar nada")
    static let options = Phrase(
        en: "If the file is misread", es: "Si el archivo se lee mal", pt: "Se o arquivo for mal lido")
    static let automatic = Phrase(en: "Work it out", es: "Deducirlo", pt: "Deduzir")
    static let fileCount = Phrase(
        en: "Choose from 1 to \(MapLimits.files) files.", es: "Elige de 1 a \(MapLimits.files) archivos.",
        pt: "Escolha de 1 a \(MapLimits.files) arquivos.")
    static let tooLarge = Phrase(
        en: "The files pass the limit of 2 GiB. Zip them first.",
        es: "Los archivos pasan del límite de 2 GiB. Comprímelos en zip.",
        pt: "Os arquivos passam do limite de 2 GiB. Compacte-os em zip.")
    static let incomplete = Phrase(
        en: "Part of the file did not arrive. Check your connection and send it again.",
        es: "Parte del archivo no llegó. Revisa tu conexión y envíalo de nuevo.",
        pt: "Parte do arquivo não chegou. Verifique sua conexão e envie de novo.")
    static let wholeNumber = Phrase(
        en: "Write a whole number.", es: "Escribe un número entero.", pt: "Escreva um número inteiro.")
    static let withoutScript = Phrase(
        en: "Without JavaScript a file may have up to 8 MB, and you must reload the page to see the result.",
        es: "Sin JavaScript el archivo puede tener hasta 8 MB, y hay que recargar la página para ver el resultado.",
        pt: "Sem JavaScript o arquivo pode ter até 8 MB, e é preciso recarregar a página para ver o resultado.")
    static let held = Phrase(en: "On the map now", es: "Ahora en el mapa", pt: "Agora no mapa")
    static let nothingHeld = Phrase(
        en: "Nothing yet. Import the areas, their population and the cases, in any order.",
        es: "Nada aún. Importa las zonas, su población y los casos, en cualquier orden.",
        pt: "Nada ainda. Importe as áreas, sua população e os casos, em qualquer ordem.")
    static let history = Phrase(en: "Recent imports", es: "Importaciones recientes", pt: "Importações recentes")
    static let scheduled = Phrase(en: "Scheduled download", es: "Descarga programada", pt: "Download agendado")

    static func title(of part: MapStore.Part) -> Phrase {
        switch part {
        case .areas: Phrase(en: "Areas (GeoJSON)", es: "Zonas (GeoJSON)", pt: "Áreas (GeoJSON)")
        case .population:
            Phrase(en: "Population (CSV or xlsx)", es: "Población (CSV o xlsx)", pt: "População (CSV ou xlsx)")
        case .cases:
            Phrase(en: "Cases (CSV, xlsx or zip)", es: "Casos (CSV, xlsx o zip)", pt: "Casos (CSV, xlsx ou zip)")
        }
    }

    static func counts(in report: ImportReport) -> [(Phrase, Int?)] {
        [
            (Phrase(en: "Read", es: "Leídos", pt: "Lidos"), report.read),
            (Phrase(en: "Accepted", es: "Aceptados", pt: "Aceitos"), report.accepted),
            (Phrase(en: "Duplicate", es: "Duplicados", pt: "Duplicados"), report.duplicate),
            (Phrase(en: "Rejected", es: "Rechazados", pt: "Rejeitados"), report.rejected),
            (MapWords.population, report.population),
        ] + CaseKind.allCases.map { ($0.title, report[$0]) } + [(MapWords.unassigned, report.unassigned)]
    }
}
