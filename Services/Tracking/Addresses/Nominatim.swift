import CercaBase
import CercaCommands
import CercaGeo
import CercaHTTPClient
import CercaHTTPTypes
import CercaServiceHost
import CercaStorage
import CercaText
import CercaTrackingAPI

/// Asks the operator's Nominatim server for a street address: at most once a second, across all replicas.
struct Nominatim: Sendable {
    private struct Answer: Decodable {
        enum CodingKeys: String, CodingKey {
            case name = "display_name"
        }

        let name: String?
    }

    static let retention = Duration.days(30)
    /// How long a server that failed is left alone.
    private static let rest = Duration.minutes(1)

    let server: ServerURL
    let context: ServiceContext
    private let http = HTTPClient()

    init(server: ServerURL, context: ServiceContext) {
        self.server = server
        self.context = context
    }

    /// Nil when it is not this caller's turn, or the server fails or knows nothing there.
    func address(of position: Coordinate, for member: Member, in language: Language) async throws -> Address? {
        let (now, cell) = (context.clock.now, Self.cell(position, language))
        let isTurn = try await context.database.write { transaction in
            try transaction.execute(
                """
                UPDATE nominatim_turn SET next_at = \(now + .seconds(1)) WHERE next_at <= \(now)
                AND NOT EXISTS (SELECT 1 FROM cached_addresses WHERE member_id = \(member.id) AND cell = \(cell))
                """) == 1
        }
        guard isTurn else { return nil }
        guard let text = await ask(cell) else {
            context.logger.log(.warning, "the Nominatim server failed, so addresses come from GeoNames for a minute")
            try await context.database.write {
                try $0.execute("UPDATE nominatim_turn SET next_at = \(now + Self.rest)")
            }
            return nil
        }
        try await context.database.write { transaction in
            guard try transaction.lockMember(member.id) != nil else { return }
            try transaction.execute(
                "INSERT INTO cached_addresses VALUES (\(member.id), \(cell), \(text), \(now)) ON CONFLICT DO NOTHING")
        }
        return text.isEmpty ? nil : Address(text, from: .nominatim)
    }

    func cached(_ positions: [Coordinate], for member: Member, language: Language, in transaction: Transaction) throws
        -> [Coordinate: Address]
    {
        let cells = Dictionary(grouping: positions) { Self.cell($0, language) }
        guard !cells.isEmpty else { return [:] }
        let list: [SQL] = cells.keys.map { "\($0)" }
        let rows = try transaction.rows(
            "SELECT * FROM cached_addresses WHERE member_id = \(member.id) AND address <> '' AND cell IN (\(list: list))"
        )
        var found: [Coordinate: Address] = [:]
        for row in rows {
            let address = Address(try row.get("address"), from: .nominatim)
            for position in cells[try row.get("cell", as: String.self)] ?? [] { found[position] = address }
        }
        return found
    }

    /// The question, to about 11 metres. The server learns no more than this, and not whose position it is.
    private static func cell(_ position: Coordinate, _ language: Language) -> String {
        let (latitude, longitude) = (position.latitude.spelled(decimals: 4), position.longitude.spelled(decimals: 4))
        return "lat=\(latitude)&lon=\(longitude)&accept-language=\(language.rawValue)"
    }

    /// Empty when nothing is there, and nil on failure.
    private func ask(_ cell: String) async -> String? {
        var request = HTTPClient.Request(
            server, "reverse?format=jsonv2&zoom=18&\(cell)", headers: ["User-Agent": "Cerca/\(cercaVersion) (tracking)"]
        )
        (request.timeout, request.replyLimit) = (.seconds(3), 1 << 16)
        guard let reply = try? await http.send(request), reply.status == .ok,
            let answer = try? JSON.decode(Answer.self, from: reply.body)
        else { return nil }
        return String(String.UnicodeScalarView((answer.name ?? "").unicodeScalars.prefix(300))).trimmed.printable
    }
}
