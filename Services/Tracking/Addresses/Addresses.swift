import CercaBase
import CercaCommands
import CercaGeo
import CercaHTTPClient
import CercaPages
import CercaServiceHost
import CercaStorage
import CercaText
import CercaTrackingAPI

/// Names a position: by the network's own places, then by the operator's Nominatim server, then by the nearest town.
struct Addresses: Sendable {
    private static let folderOption = Option(
        "geonames", .text("DIR"), default: Gazetteer.debianFolder, "The folder of GeoNames' list of towns."
    ).setting
    private static let serverOption = Option(
        "nominatim-url", ValueKind("URL") { text throws(Failure) in try ServerURL(text) },
        "A Nominatim server of your own, for street addresses. It is sent members' positions."
    ).setting

    static let options = [folderOption.spec, serverOption.spec]

    let towns: Towns
    let nominatim: Nominatim?
    private let database: Database

    init(_ context: ServiceContext, invocation: Invocation) throws {
        database = context.database
        towns = Towns(folder: try invocation[Self.folderOption])
        nominatim = try invocation[Self.serverOption].map { Nominatim(server: $0, context: context) }
    }

    /// The best address of one position of that member's, for someone who is waiting. It may take three seconds.
    func address(of position: Coordinate, for member: Member, in language: Language) async throws -> Address {
        let known = try await database.read { try knownAddress(of: position, for: member, language: language, in: $0) }
        guard let nominatim, known.source == .geoNames || known.source == .coordinates else { return known }
        return try await nominatim.address(of: position, for: member, in: language) ?? known
    }

    /// What can be said without asking another server.
    func knownAddress(of position: Coordinate, for member: Member, language: Language, in transaction: Transaction)
        throws -> Address
    {
        try knownAddresses(of: [position], for: member, language: language, in: transaction)[0]
    }

    /// One for each position, without asking another server.
    func knownAddresses(of positions: [Coordinate], for member: Member, language: Language, in transaction: Transaction)
        throws -> [Address]
    {
        let places = try NamedPlace.all(of: member.networkID, in: transaction)
        let cached = try nominatim?.cached(positions, for: member, language: language, in: transaction) ?? [:]
        return positions.map { position in
            places.first { $0.contains(position) }.map { Address($0.name, from: .place) }
                ?? cached[position] ?? towns.address(of: position, in: language)
        }
    }

    /// For the foot of every page that shows addresses, as their licences ask.
    var credit: HTML {
        let label = Phrase(en: "Place names:", es: "Nombres de lugares:", pt: "Nomes de lugares:")
        let streets: HTML = #"; <a href="https://www.openstreetmap.org/copyright">© OpenStreetMap contributors</a>"#
        return """
            <p class="muted"><small>\(label) <a href="https://www.geonames.org/">GeoNames</a> \
            (<a href="https://creativecommons.org/licenses/by/4.0/">CC BY 4.0</a>)\(if: nominatim != nil, streets)</small></p>
            """
    }
}

private struct NamedPlace {
    let name: String
    let centre: Coordinate
    let radius: Double

    /// Smallest first, so that a ward is named before its hospital.
    static func all(of network: Int, in transaction: Transaction) throws -> [NamedPlace] {
        try transaction.rows("SELECT * FROM places WHERE network_id = \(network) ORDER BY radius, id").compactMap {
            row in
            try Coordinate(latitude: row.get("latitude"), longitude: row.get("longitude")).map {
                try NamedPlace(name: row.get("name"), centre: $0, radius: row.get("radius"))
            }
        }
    }

    /// A degree of latitude is more than 110 km, which rules out most places cheaply.
    func contains(_ position: Coordinate) -> Bool {
        abs(position.latitude - centre.latitude) * 110_000 <= radius && centre.distance(to: position) <= radius
    }
}
