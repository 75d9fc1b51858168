import CercaBase
import CercaOutbox
import CercaStorage

/// An iPhone whose owner asked for the app.
struct Registration: Sendable {
    let id: String
    let name: String
    let udid: String
    let mail: String
    let date: Instant

    init(_ row: Row) throws {
        (id, name, udid) = try (row.get("id"), row.get("name"), row.get("udid"))
        (mail, date) = try (row.get("mail"), row.get("registered_at"))
    }
}

/// Apple's identifier of a device, spelled as its developer site wants it.
struct UDID: Sendable {
    let text: String

    /// Forty hexadecimal digits, or 8 and 16 on phones since 2018.
    init?(_ typed: String) {
        guard let bytes = [UInt8](hex: typed.filter { $0 != "-" && !$0.isWhitespace }) else { return nil }
        switch bytes.count {
        case 20: text = bytes.hex
        case 12: text = "\(bytes.prefix(4).hex)-\(bytes.dropFirst(4).hex)".uppercased()
        default: return nil
        }
    }
}

extension MailAddress {
    /// The same for the spellings that many providers deliver to one person: with dots, or with a tag after `+`.
    var mailbox: String {
        let local = description.prefix { $0 != "@" && $0 != "+" }.filter { $0 != "." }
        return String(local) + description.drop { $0 != "@" }
    }
}
