import CercaAccounts
import CercaCampusAPI
import CercaPages

/// The rooms, as JSON for their managers.
struct RoomRoutes {
    let campus: Campus

    func add(to routes: inout SiteRoutes) {
        let (base, rooms) = ("campus/api/rooms", Rooms(campus))
        routes.getJSON(base, "List the rooms.", as: .roomKeepers, query: Listing.query) {
            try await rooms.list($0.listing)
        }
        routes.postJSON(base, "Add a room.", as: .roomKeepers, taking: RoomDetails.self) {
            try await rooms.save($1, by: $0.actor)
        }
        routes.getJSON("\(base)/occupancy", "Count who is in each building and room now.", as: .roomKeepers) { _ in
            try await rooms.occupancy()
        }
        routes.getJSON("\(base)/:id", "Get a room, and count who is in it now.", as: .roomKeepers) {
            try await rooms.occupancy(of: $0.id)
        }
        routes.postJSON("\(base)/:id/details", "Change a room.", as: .roomKeepers, taking: RoomDetails.self) {
            try await rooms.save($1, as: $0.id, by: $0.actor)
        }
        routes.postJSON("\(base)/:id/remove", "Remove a room that is not in use.", as: .roomKeepers) { visit in
            try await rooms.remove(visit.id, by: visit.actor)
            return Done()
        }
        routes.getJSON("\(base)/:id/poster", "Get the code of a room's poster.", as: .roomKeepers, poster)
        routes.postJSON("\(base)/:id/poster", "Replace a room's poster.", as: .roomKeepers) { visit in
            try await rooms.replacePoster(of: visit.id, by: visit.actor)
            return try await poster(visit)
        }
        routes.getJSON("\(base)/:id/screen", "Get the code that a room's screen shows now.", as: .roomKeepers) {
            ShownCode(try await rooms.screenCode(of: $0.id), of: .room, rotates: true, for: $0, on: campus)
        }
    }

    private func poster(_ visit: Visit) async throws -> ShownCode {
        ShownCode(try await Rooms(campus).posterCode(of: visit.id), of: .room, rotates: false, for: visit, on: campus)
    }
}
