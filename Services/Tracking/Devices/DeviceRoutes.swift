import CercaAccounts
import CercaPages
import CercaTrackingAPI

/// Members reach their own devices, and administrators each member's, by the same pages and calls.
enum DeviceScope: CaseIterable {
    case own, administered

    var access: Access { self == .own ? .members : .networkAdministrators }

    /// After `tracking/` or `tracking/api/`.
    var pattern: String { self == .own ? "me/devices" : "admin/members/:id/devices" }

    func path(for owner: Member) -> String { self == .own ? Places.devices.path : Places.member(owner.id) + "/devices" }

    func parties(to visit: Visit, in tracking: Tracking) async throws -> (caller: Member, owner: Member) {
        guard self == .administered else {
            let member = try await tracking.membership(of: visit).member
            return (member, member)
        }
        let caller = try await tracking.administration(of: visit).member
        return (caller, try await Members(tracking).member(visit.id, of: caller.networkID))
    }
}

struct DeviceRoutes {
    let tracking: Tracking
    let scope: DeviceScope

    func add(to routes: inout SiteRoutes) {
        let (devices, path) = (Devices(tracking), "tracking/api/" + scope.pattern)
        routes.getJSON(path, "Devices, with their last contact and what became of their points.", as: scope.access) {
            visit in
            let (caller, owner) = try await scope.parties(to: visit, in: tracking)
            return try await devices.all(of: owner, seenBy: caller)
        }
        routes.postJSON(
            path, "Set up a device. It turns sharing on, unless the member has turned it off.", as: scope.access,
            taking: NewDevice.self
        ) { visit, new in
            let (caller, owner) = try await scope.parties(to: visit, in: tracking)
            return try await devices.add(new, for: owner, by: caller.signature)
        }
        routes.postJSON(path + "/:device/remove", "End a device's token.", as: scope.access) { visit in
            let (caller, owner) = try await scope.parties(to: visit, in: tracking)
            try await devices.remove(Int(visit.parameter("device")) ?? 0, of: owner, by: caller.signature)
            return Deletion()
        }
    }
}
