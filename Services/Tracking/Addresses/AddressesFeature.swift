import CercaAccounts
import CercaBase
import CercaCommands
import CercaGeo
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

/// The tables and the route of `Addresses`.
struct AddressesFeature: Feature {
    static let migrations = [
        Migration(
            "addresses",
            [
                // The radius is in metres.
                """
                CREATE TABLE places (
                    id \(SQL.serialKey), network_id BIGINT NOT NULL REFERENCES networks ON DELETE CASCADE,
                    name TEXT NOT NULL, latitude DOUBLE PRECISION NOT NULL, longitude DOUBLE PRECISION NOT NULL,
                    radius DOUBLE PRECISION NOT NULL)
                """,
                "CREATE INDEX places_by_network ON places (network_id)",
                // An answer tells where someone was, so it is theirs, and goes with their history.
                """
                CREATE TABLE cached_addresses (
                    member_id BIGINT NOT NULL REFERENCES members ON DELETE CASCADE, cell TEXT NOT NULL,
                    address TEXT NOT NULL, fetched_at BIGINT NOT NULL, PRIMARY KEY (member_id, cell))
                """,
                "CREATE TABLE nominatim_turn (next_at BIGINT NOT NULL)",
                "INSERT INTO nominatim_turn VALUES (0)",
            ])
    ]

    let tracking: Tracking

    init(_ tracking: Tracking, invocation _: Invocation) {
        self.tracking = tracking
    }

    func addPages(to routes: inout SiteRoutes) {
        // A POST, because proxies log what is in a URL.
        routes.postJSON(
            "tracking/api/addresses", "The address of one position.", as: .members, taking: AddressRequest.self
        ) {
            visit, request in
            let viewer = try await tracking.membership(of: visit).member
            guard let position = Coordinate(latitude: request.latitude, longitude: request.longitude) else {
                throw Mistake(Self.offTheEarth, field: "latitude")
            }
            let member = try await History(tracking).allow(
                .member(viewer), toSee: request.member ?? viewer.id, what: Self.lookedUp)
            return try await tracking.addresses.address(of: position, for: member, in: visit.language)
        }
    }

    func removeExpired(in transaction: Transaction) throws {
        let oldest = tracking.now - min(Nominatim.retention, tracking.retention)
        try transaction.execute("DELETE FROM cached_addresses WHERE fetched_at <= \(oldest)")
    }

    func examine() async throws -> [Finding] {
        [try await onOwnThread { tracking.addresses.towns.finding }.get()]
    }

    static func historyErased(by member: Member, _: Tracking, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM cached_addresses WHERE member_id = \(member.id)")
    }

    private static let lookedUp = Phrase(
        en: "Looked up an address", es: "Consultó una dirección", pt: "Consultou um endereço")
    private static let offTheEarth = Phrase(
        en: "The latitude must be from -90 to 90, and the longitude from -180 to 180.",
        es: "La latitud debe estar entre -90 y 90, y la longitud entre -180 y 180.",
        pt: "A latitude deve estar entre -90 e 90, e a longitude entre -180 e 180.")
}
