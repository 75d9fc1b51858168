import CercaAccounts
import CercaCampusAPI
import CercaPages

/// A member's own stays, as JSON.
struct StayRoutes {
    let stays: Stays

    private var people: People { People(stays.campus) }

    func add(to routes: inout SiteRoutes) {
        addCheckIns(to: &routes)
        addCorrections(to: &routes)
        routes.getJSON("campus/api/me/rooms", "List the rooms.", as: .members, query: Listing.query) {
            try await Rooms(stays.campus).list($0.listing)
        }
        routes.getJSON("campus/api/me/stays", "List your stays.", as: .members, query: Listing.query) { visit in
            let (person, listing) = (try await people.person(of: visit.account).id, visit.listing)
            let window = try await stays.campus.database.read { try stays.window(listing, of: person, in: $0) }
            return StayList(stays: Array(window.prefix(listing.size)), hasMore: window.count > listing.size)
        }
        routes.getJSON("campus/api/me/stays/current", "Get the stay that is under way.", as: .members) { visit in
            FoundStay(try await stays.current(of: people.person(of: visit.account).id))
        }
    }

    private func addCheckIns(to routes: inout SiteRoutes) {
        routes.getJSON("campus/api/r/:code", "Find the room that a code is of.", as: .members) { visit in
            try await stays.doorway(visit.parameter("code"), for: people.person(of: visit.account).id)
        }
        routes.postJSON("campus/api/me/check-in", "Check in. It is safe to repeat.", as: .members, taking: CheckIn.self)
        {
            try await stays.checkIn(people.consenting($0).id, $1)
        }
        routes.postJSON(
            "campus/api/me/check-out", "Check out of wherever you are.", as: .members, taking: CheckOut.self
        ) {
            FoundStay(try await stays.checkOut(people.consenting($0).id, $1))
        }
    }

    private func addCorrections(to routes: inout SiteRoutes) {
        let base = "campus/api/me/stays"
        routes.postJSON(base, "Add a forgotten visit.", as: .members, taking: ForgottenVisit.self) {
            try await stays.add($1, for: people.consenting($0).id)
        }
        routes.postJSON("\(base)/:id/times", "Correct a stay's times.", as: .members, taking: StayCorrection.self) {
            try await stays.correct($0.id, $1, for: people.consenting($0).id)
        }
        routes.postJSON("\(base)/:id/remove", "Remove a stay.", as: .members) { visit in
            try await stays.remove(visit.id, for: people.person(of: visit.account).id)
            return Done()
        }
        routes.postJSON("\(base)/:id/guests", "Add a guest to a stay.", as: .members, taking: GuestDetails.self) {
            try await stays.addGuest($1, to: $0.id, for: people.consenting($0).id)
        }
        routes.postJSON("\(base)/:id/guests/:guest/remove", "Remove a guest from a stay.", as: .members) { visit in
            guard let guest = Int(visit.parameter("guest")) else { throw Mistake.notFound }
            try await stays.removeGuest(guest, from: visit.id, for: people.person(of: visit.account).id)
            return Done()
        }
    }
}
