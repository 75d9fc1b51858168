import CercaAccounts
import CercaPages
import CercaStorage
import CercaTrackingAPI

/// Whose positions, check-ins or alerts a viewer is shown.
struct Scope: Sendable {
    static let query = ["member": "Only this member's, by id."]

    let viewer: Member
    /// Nil for the whole network, which only an administrator gets.
    let member: Member?

    init(_ viewer: Member) {
        self.viewer = viewer
        member = viewer.isAdministrator ? nil : viewer
    }

    /// Someone whom the viewer may not see does not exist.
    init(_ viewer: Member, member id: Int?, in database: Database) async throws {
        guard let id else {
            self.init(viewer)
            return
        }
        guard id == viewer.id || viewer.isAdministrator, let member = try await database.read({ try $0.member(id) }),
            member.networkID == viewer.networkID
        else { throw Mistake.notFound }
        self.init(viewer: viewer, member: member)
    }

    private init(viewer: Member, member: Member) {
        self.viewer = viewer
        self.member = member
    }

    /// On the table `members`.
    var condition: SQL { member.map { "members.id = \($0.id)" } ?? "members.network_id = \(viewer.networkID)" }
}

extension Tracking {
    /// The caller's, narrowed by `?member=`.
    func scope(of visit: Visit) async throws -> Scope {
        let viewer = try await membership(of: visit).member
        guard let text = visit.query["member"], !text.isEmpty else { return Scope(viewer) }
        guard let id = Int(text) else { throw Mistake.notFound }
        return try await Scope(viewer, member: id, in: database)
    }
}
