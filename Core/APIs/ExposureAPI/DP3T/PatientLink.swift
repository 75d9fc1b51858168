import CercaBase
import DP3T
import FoundationEssentials

/// What a patient's QR code holds: the link that lets the health console publish their key if the test is positive.
public struct PatientLink: Hashable, Sendable {
    public static let path = "admin/console/newrecord"

    public let key: DayKey
    /// It tells a second scan of one code from another patient's. It names neither a person nor a device.
    public let id: UUID

    public init(key: DayKey, id: UUID) {
        self.key = key
        self.id = id
    }

    /// Reads a link from any host, also as Applacovid's apps and manuals spell it: names in any case, and a key that
    /// is not escaped, or whose plus signs have become spaces. No error quotes the link, which holds a secret.
    public init(_ link: String) throws(Failure) {
        let query = link.trimmed.drop { $0 != "?" }.dropFirst().prefix { $0 != "#" }
        var fields: [String: String] = [:]
        for field in query.split(separator: "&") {
            let name = field.prefix { $0 != "=" }
            fields[name.lowercased()] = String(percentEncoded: field.dropFirst(name.count + 1).utf8)
        }
        guard let text = fields["key"], let date = fields["datekey"], let uuid = fields["uuid"] else {
            throw Failure("this is not a patient's link: it must have key, dateKey and uuid")
        }
        guard let day = Int64(date).map({ Instant(milliseconds: $0).day }) ?? UTCDay(date) else {
            throw Failure("the link's dateKey must be a time in milliseconds")
        }
        // Android's encoder ends its text with a line break.
        let bytes = [UInt8](anyBase64: text.replacing(" ", with: "+").trimmed)
        guard let key = bytes.flatMap({ DayKey(day: day, bytes: $0) }) else {
            throw Failure("the link's key must be 32 bytes in base64")
        }
        guard let id = UUID(uuidString: uuid) else { throw Failure("the link's uuid must be a UUID") }
        self.init(key: key, id: id)
    }

    /// `server` is the authority's URL, with no trailing slash.
    public func url(at server: String) -> String {
        let date = key.day.start.milliseconds
        return "\(server)/\(Self.path)?key=\(key.bytes.base64.percentEncoded)&dateKey=\(date)&uuid=\(id)"
    }
}
