import CercaText
import CercaTrackingAPI

enum FileWords {
    static let export = Phrase(en: "Export my positions", es: "Exportar mis posiciones", pt: "Exportar minhas posições")
    static let exportHint = Phrase(
        en: "Leave the days empty for your whole history.", es: "Deja los días vacíos para obtener todo tu historial.",
        pt: "Deixe os dias em branco para obter todo o seu histórico.")
    static let format = Phrase(en: "Format", es: "Formato", pt: "Formato")
    static let download = Phrase(en: "Download", es: "Descargar", pt: "Baixar")
    static let importing = Phrase(en: "Import a track", es: "Importar un recorrido", pt: "Importar um trajeto")
    static let importHint = Phrase(
        en:
            "Its points join your history, which your administrators can see. Those from when sharing was off are left out.",
        es:
            "Sus puntos se suman a tu historial, que tus administradores pueden ver. Se omiten los de cuando no compartías.",
        pt:
            "Os pontos entram no seu histórico, que seus administradores podem ver. Os de quando você não compartilhava ficam de fora."
    )
    static let file = Phrase(en: "GPX or NMEA file", es: "Archivo GPX o NMEA", pt: "Arquivo GPX ou NMEA")
    static let fileHint = Phrase(
        en: "Up to 32 MB. It may be zipped.", es: "Hasta 32 MB. Puede estar comprimido.",
        pt: "Até 32 MB. Pode estar compactado.")
    static let submit = Phrase(en: "Import", es: "Importar", pt: "Importar")
    static let seeTrips = Phrase(en: "See my trips", es: "Ver mis viajes", pt: "Ver minhas viagens")
    static let noPoints = Phrase(
        en: "That file has no recorded track. Planned routes and waypoints are not imported.",
        es: "Ese archivo no tiene un recorrido grabado. Las rutas planeadas y los puntos de interés no se importan.",
        pt: "Esse arquivo não tem trajeto gravado. Rotas planejadas e pontos de interesse não são importados.")

    static func unreadable(_ cause: String) -> Phrase {
        Phrase(
            en: "The file cannot be read: \(cause).",
            es: "No se puede leer el archivo. Expórtalo de nuevo como GPX. Detalle: \(cause).",
            pt: "Não foi possível ler o arquivo. Exporte-o de novo como GPX. Detalhe: \(cause).")
    }

    static func summary(_ receipt: TrackReceipt) -> Phrase {
        let (read, added, known, rejected) = (receipt.read, receipt.accepted, receipt.duplicate, receipt.rejected)
        return Phrase(
            en: "Points read: \(read). Added: \(added). Already there: \(known). Left out: \(rejected).",
            es: "Puntos leídos: \(read). Agregados: \(added). Ya estaban: \(known). Omitidos: \(rejected).",
            pt: "Pontos lidos: \(read). Adicionados: \(added). Já estavam: \(known). Omitidos: \(rejected).")
    }

    static func reason(_ reason: TrackReceipt.Reason) -> Phrase {
        switch reason {
        case .noTime: Phrase(en: "No time", es: "Sin hora", pt: "Sem hora")
        case .noFix:
            Phrase(
                en: "The receiver had no position", es: "El receptor no tenía posición",
                pt: "O receptor não tinha posição")
        case .damaged: Phrase(en: "Damaged", es: "Dañados", pt: "Danificados")
        case .impossibleTime: Phrase(en: "Impossible time", es: "Hora imposible", pt: "Hora impossível")
        case .sharingOff:
            Phrase(
                en: "Sharing is off, or was off then", es: "No compartes tu posición, o no lo hacías entonces",
                pt: "O compartilhamento está desligado, ou estava na época")
        }
    }
}
