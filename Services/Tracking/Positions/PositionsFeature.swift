import CercaAccounts
import CercaBase
import CercaCommands
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

/// The sharing switch, sharing from the browser, and how long points are kept.
struct PositionsFeature: Feature {
    let tracking: Tracking

    init(_ tracking: Tracking, invocation _: Invocation) {
        self.tracking = tracking
    }

    func addPages(to routes: inout SiteRoutes) {
        routes.post(String(SharingCard.path.dropFirst()), as: .members) { visit in
            let isOn = visit.form["sharing"] == "on"
            try await Sharing(tracking).turn(on: isOn, for: tracking.membership(of: visit).member.id)
            return Redirect(Places.home.path)
        }
        routes.postJSON("tracking/api/me/sharing", "Turn sharing on or off.", as: .members, taking: SharingSwitch.self)
        {
            try await Sharing(tracking).turn(on: $1.isOn, for: tracking.membership(of: $0).member.id)
        }
        routes.postJSON(
            "tracking/api/me/positions", "Report where the caller is.", as: .members, taking: FixBatch.self,
            bodyLimit: 512 << 10, receive)
    }

    func homeCard(for membership: Membership) async throws -> HTML {
        let id = membership.member.id
        let pin = try await tracking.database.read { try $0.pins(where: "members.id = \(id)")[id] }
        return SharingCard(membership: membership, lastReport: pin?.time).html
    }

    /// A pause outlives the points around it, since a file from that time may still come.
    func removeExpired(in transaction: Transaction) throws {
        let oldest = tracking.now - tracking.retention
        try transaction.execute("DELETE FROM points WHERE received_at <= \(oldest)")
        try transaction.execute("DELETE FROM pauses WHERE ended_at <= \(oldest - .days(365))")
    }

    private func receive(_ visit: Visit, batch: FixBatch) async throws -> FixReceipt {
        let membership = try await tracking.membership(of: visit)
        guard batch.fixes.count <= FixBatch.limit else {
            throw Mistake(Phrase(verbatim: "Send at most \(FixBatch.limit.grouped) at a time."), field: "fixes")
        }
        let tally = try await Positions(tracking).store(batch.fixes, of: membership.member.id, from: .browser)
        return FixReceipt(
            stored: tally.stored, setAside: tally.setAside, intervalSeconds: membership.network.intervalSeconds,
            isSharing: membership.member.sharing == .on)
    }
}
