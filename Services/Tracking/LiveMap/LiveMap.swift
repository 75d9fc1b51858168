import CercaAccounts
import CercaBase
import CercaHTTPServer
import CercaLiveEvents
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

/// Where a network's members are now, and the stream that keeps its pages up to date.
package struct LiveMap: Sendable {
    private static let look = Phrase(
        en: "Watched the live map", es: "Miró el mapa en vivo", pt: "Acompanhou o mapa ao vivo")
    /// A map that is left open is recorded again this often.
    private static let longWatch = Duration.minutes(60)

    let tracking: Tracking

    package init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    /// By name: everyone's for an administrator who names nobody, and one's own for anyone else.
    package func positions(for viewer: Member, of member: Int? = nil) async throws -> [LivePosition] {
        let scope = try await Scope(viewer, member: member, in: tracking.database)
        let found = try await tracking.database.read { try $0.positions(where: scope.condition) }
        try await recordWatch(of: scope)
        return found
    }

    /// The stream of events. It ends when the viewer is removed, signs out, or gains or loses the network's charge.
    func follow(_ scope: Scope, withPositions: Bool, for visit: Visit, on site: Site) async throws -> Response {
        let (viewer, network) = (scope.viewer, scope.viewer.networkID)
        let pins = LiveState(Self.key(network), event: "position", only: scope.member.map { [String($0.id)] }) {
            let all = try $0.positions(where: "network_id = \(network)")
            return Dictionary(uniqueKeysWithValues: all.map { (String($0.member), $0) })
        }
        if withPositions { try await recordWatch(of: scope) }
        return try await tracking.live.follow(
            visit.request, as: viewer.key, streams: [Self.stream(for: viewer)], states: withPositions ? [pins] : []
        ) {
            let present = try await tracking.database.read { try $0.member(viewer.id) }
            guard present?.isAdministrator == viewer.isAdministrator, try await site.presentViewer(of: visit) != nil
            else { return false }
            if withPositions { try await recordWatch(of: scope, onceIn: Self.longWatch) }
            return true
        }
    }

    /// The id from which a page that is read after this call misses nothing.
    func cursor(for viewer: Member) async throws -> String {
        try await tracking.database.read { try tracking.live.cursor(of: [Self.stream(for: viewer)], in: $0) }
    }

    /// Says that the member's pin has moved or gone. It runs no statement.
    func touch(_ member: Member, in transaction: Transaction) throws {
        try tracking.live.touch(Self.key(member.networkID), in: transaction)
    }

    /// Tells the member's pages, and their administrators', what to read again.
    func announce(_ event: String, id: Int? = nil, about member: Member, in transaction: Transaction) throws {
        let streams = [Self.stream(about: member.id), Self.stream(of: member.networkID)]
        try tracking.live.publish(event, LiveNotice(id: id, member: member.id), to: streams, in: transaction)
    }

    /// Someone who shared for a moment since the last check was on the map too.
    private func recordWatch(of scope: Scope, onceIn period: Duration = .minutes(10)) async throws {
        let wasShown: SQL = "(sharing = 'on' OR switched_at > \(tracking.now - .minutes(2)))"
        try await History(tracking).recordLooks(
            Self.look, by: scope.viewer, where: "\(scope.condition) AND \(wasShown)", onceIn: period)
    }

    private static func key(_ network: Int) -> String { "positions \(network)" }

    private static func stream(about member: Int) -> String { "watch member \(member)" }

    private static func stream(of network: Int) -> String { "watch network \(network)" }

    private static func stream(for viewer: Member) -> String {
        viewer.isAdministrator ? stream(of: viewer.networkID) : stream(about: viewer.id)
    }
}

extension Transaction {
    fileprivate func positions(where condition: SQL) throws -> [LivePosition] {
        let pins = try pins(where: condition)
        return try members(where: "sharing = 'on' AND \(condition)").compactMap { member in
            pins[member.id].map { LivePosition(member: member.id, name: member.name, fix: $0.fix) }
        }
    }
}
