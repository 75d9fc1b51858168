import CercaAccounts
import CercaAccountsAPI
import CercaPages
import CercaTrackingAPI

struct NetworkRoutes {
    let tracking: Tracking

    func add(to routes: inout SiteRoutes) {
        let (networks, path) = (Networks(tracking), "tracking/api/networks")
        routes.getJSON(path, "Find networks.", as: .superusers, query: Listing.query) { visit in
            Slice(try await networks.find(visit.listing), size: visit.listing.size)
        }
        routes.postJSON(path, "Create a network and its first administrator.", as: .superusers, taking: NewNetwork.self)
        {
            visit, new in
            try await networks.overview(of: networks.create(new, by: visit.actor.name).member.networkID)
        }
        routes.getJSON(path + "/:id", "One network.", as: .superusers) { try await networks.overview(of: $0.id) }
        routes.postJSON(path + "/:id", "Change a network.", as: .superusers, taking: NetworkSettings.self) {
            try await networks.change($0.id, to: $1, by: $0.actor.name)
        }
        routes.postJSON(path + "/:id/remove", "Delete a network, with all that it holds.", as: .superusers) { visit in
            try await networks.remove(visit.id, by: visit.actor.name)
            return Deletion()
        }
        routes.postJSON(
            path + "/:id/administrators", "Add or promote an administrator. One who is pending is mailed a new code.",
            as: .superusers, taking: Profile.self
        ) { visit, profile in
            try await networks.addAdministrator(profile, to: visit.id, by: visit.actor.name)
            return try await networks.overview(of: visit.id)
        }
        routes.postJSON(
            path + "/:id/administrators/:member/remove", "Make an administrator an ordinary member.", as: .superusers
        ) { visit in
            try await networks.dismiss(Int(visit.parameter("member")) ?? 0, from: visit.id, by: visit.actor.name)
            return try await networks.overview(of: visit.id)
        }
        routes.postJSON(
            "tracking/api/admin/network", "Change the caller's network.", as: .networkAdministrators,
            taking: NetworkSettings.self
        ) { visit, settings in
            let caller = try await tracking.administration(of: visit)
            return try await networks.change(caller.network.id, to: settings, by: caller.member.signature)
        }
    }
}
