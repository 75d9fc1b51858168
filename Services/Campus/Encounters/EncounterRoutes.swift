import CercaAccounts
import CercaCampusAPI
import CercaPages

/// A member's own encounters, as JSON.
struct EncounterRoutes {
    let campus: Campus

    func add(to routes: inout SiteRoutes) {
        let (base, people, encounters) = ("campus/api/me/encounters", People(campus), Encounters(campus))
        routes.getJSON(base, "List the encounters that you were party to.", as: .members, query: Listing.query) {
            visit in
            let size = visit.listing.size
            let window = try await encounters.window(visit.listing, of: people.person(of: visit.account).id)
            return MeetingList(encounters: Array(window.prefix(size)), hasMore: window.count > size)
        }
        routes.postJSON(base, "Add an encounter by hand.", as: .members, taking: WrittenMeeting.self) {
            try await encounters.record($1, by: people.consenting($0).id)
        }
        routes.getJSON("\(base)/code", "Get the code to show to someone whom you meet.", as: .members) { visit in
            let code = encounters.code(of: try await people.consenting(visit).id)
            return ShownCode(code, of: .encounter, rotates: true, for: visit, on: campus)
        }
        routes.getJSON("campus/api/e/:code", "Find whose code it is.", as: .members) { visit in
            try await encounters.owner(of: visit.parameter("code"), for: people.person(of: visit.account).id)
        }
        routes.postJSON(
            "\(base)/scan", "Add an encounter by the other's code.", as: .members, taking: ScannedMeeting.self
        ) {
            try await encounters.record($1, by: people.consenting($0).id)
        }
        routes.postJSON("\(base)/:id/remove", "Remove an encounter that you added.", as: .members) { visit in
            try await encounters.remove(visit.id, for: people.person(of: visit.account).id)
            return Done()
        }
    }
}
