import CercaText

/// Why a point was set aside, flagged or refused.
package enum Trouble: String, Codable, CaseIterable, Sendable {
    case repeated, noFix, outOfRange, impossibleTime, doubtfulTime, sharingOff, unreadable

    package var explanation: Phrase {
        switch self {
        case .repeated:
            Phrase(
                en: "Sent before, and kept once.", es: "Ya se había enviado; se guardó una vez.",
                pt: "Já tinha sido enviado; foi guardado uma vez.")
        case .noFix:
            Phrase(
                en: "Set aside: the receiver had no position yet.",
                es: "Descartado: el receptor aún no tenía posición.",
                pt: "Descartado: o receptor ainda não tinha posição.")
        case .outOfRange:
            Phrase(
                en: "Set aside: the position is not on Earth.", es: "Descartado: la posición no existe en la Tierra.",
                pt: "Descartado: a posição não existe na Terra.")
        case .impossibleTime:
            Phrase(
                en: "Set aside: the time is impossible. Check the device's clock.",
                es: "Descartado: la hora es imposible. Revisa el reloj del dispositivo.",
                pt: "Descartado: o horário é impossível. Verifique o relógio do dispositivo.")
        case .doubtfulTime:
            Phrase(
                en: "Kept, but not shown as live: the time is unlikely. Check the device's clock.",
                es: "Guardado, pero no se muestra en vivo: la hora es dudosa. Revisa el reloj del dispositivo.",
                pt: "Guardado, mas não aparece ao vivo: o horário é duvidoso. Verifique o relógio do dispositivo.")
        case .sharingOff:
            Phrase(
                en: "Discarded: taken or received while sharing was off.",
                es: "Descartado: se tomó o llegó mientras no se compartía la posición.",
                pt: "Descartado: obtido ou recebido com o compartilhamento desligado.")
        case .unreadable:
            Phrase(
                en: "Not understood. Check that the app has the address that was made for it.",
                es: "No se entendió. Revisa que la app tenga la dirección que se creó para ella.",
                pt: "Não foi entendido. Verifique se o app tem o endereço criado para ele.")
        }
    }
}
