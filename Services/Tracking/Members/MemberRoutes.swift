import CercaAccounts
import CercaAccountsAPI
import CercaPages
import CercaTrackingAPI

struct MemberRoutes {
    let tracking: Tracking

    private var members: Members { Members(tracking) }

    func add(to routes: inout SiteRoutes) {
        addOwn(to: &routes)
        let (path, access) = ("tracking/api/admin/members", Access.networkAdministrators)
        routes.getJSON(path, "Find the network's members.", as: access, query: Listing.query) { visit in
            let network = try await tracking.administration(of: visit).network
            return Slice(try await members.find(visit.listing, in: network.id), size: visit.listing.size)
        }
        routes.postJSON(path, "Add a member, who is mailed a code.", as: access, taking: Profile.self) {
            visit, profile in
            let caller = try await tracking.administration(of: visit)
            return try await members.add(profile, to: caller.network.id, by: caller.member.signature).member
        }
        routes.getJSON(path + "/:id", "One member.", as: access) { visit in
            try await members.member(visit.id, of: tracking.administration(of: visit).network.id)
        }
        routes.postJSON(path + "/:id", "Edit a member.", as: access, taking: Profile.self) { visit, profile in
            let caller = try await tracking.administration(of: visit)
            return try await members.edit(visit.id, of: caller.network.id, to: profile, by: caller.member.signature)
        }
        routes.postJSON(path + "/:id/code", "Mail a pending member a new code.", as: access) { visit in
            try await Activation(tracking).resend(to: visit.id, of: tracking.administration(of: visit).network.id)
                .member
        }
        routes.postJSON(path + "/:id/remove", "Remove a member, with their devices and history.", as: access) { visit in
            let caller = try await tracking.administration(of: visit)
            try await members.remove(visit.id, from: caller.network.id, by: .member(caller.member))
            return Deletion()
        }
    }

    private func addOwn(to routes: inout SiteRoutes) {
        routes.getJSON("tracking/api/me", "The caller and their network.", as: .members) {
            try await tracking.membership(of: $0)
        }
        routes.postJSON("tracking/api/me", "Edit the caller's profile.", as: .members, taking: Profile.self) {
            visit, profile in
            let member = try await tracking.membership(of: visit).member
            return try await members.edit(member.id, of: member.networkID, to: profile, by: member.signature)
        }
        routes.postJSON("tracking/api/me/leave", "Leave the network, and delete one's history.", as: .members) {
            visit in
            let member = try await tracking.membership(of: visit).member
            try await members.remove(member.id, from: member.networkID, by: .member(member))
            return Deletion()
        }
    }
}
