import CercaBase
import CercaGeo
import CercaStorage
import CercaText
import CercaTrackingAPI

/// Where a check-in or an SOS came from. Its address is kept in every language as it was then, whatever becomes of
/// the places.
struct Whereabouts: Sendable {
    let latitude: Double
    let longitude: Double
    let accuracy: Double?
    let address: Phrase

    init?(of signal: Signal, from member: Member, _ tracking: Tracking, in transaction: Transaction) throws {
        guard let fix = signal.fix, let position = fix.coordinate else { return nil }
        var found: [Language: Address] = [:]
        for language in Language.allCases {
            found[language] = try tracking.addresses.knownAddress(
                of: position, for: member, language: language, in: transaction)
        }
        // The street that was confirmed in one language says more than the nearest town in another.
        let street = found.values.first { $0.source == .nominatim }
        address = Phrase { (found[$0]?.source == .nominatim ? found[$0] : street ?? found[$0])?.text ?? "" }
        (latitude, longitude, accuracy) = (fix.latitude, fix.longitude, fix.accuracy)
    }

    init?(_ row: Row) throws {
        guard let stored = try row.get("address", as: String?.self) else { return nil }
        address = try JSON.decode(Phrase.self, from: Array(stored.utf8))
        (latitude, longitude, accuracy) = try (row.get("latitude"), row.get("longitude"), row.get("accuracy"))
    }

    func spot(in language: Language) -> Spot {
        Spot(latitude: latitude, longitude: longitude, accuracy: accuracy, address: address[language])
    }

    /// For the columns latitude, longitude, accuracy and address.
    static func values(_ known: Whereabouts?) throws -> SQL {
        guard let known else { return "NULL, NULL, NULL, NULL" }
        let address = try JSON.encode(known.address).text
        return "\(known.latitude), \(known.longitude), \(known.accuracy), \(address)"
    }
}

extension Phrase {
    /// What a search in any language should find.
    var terms: String { Set(Language.allCases.map { self[$0].folded }).sorted().joined(separator: " ") }
}
