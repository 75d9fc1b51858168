import CercaAccounts
import CercaCampusAPI
import CercaHTTPServer
import CercaPages

/// Who was where, as JSON and CSV for the health office.
struct AttendanceRoutes {
    static let path = "/campus/api/office/attendance"

    let campus: Campus

    func add(to routes: inout SiteRoutes) {
        let (base, book) = (String(Self.path.dropFirst()), AttendanceBook(campus: campus))
        let days = ["from": "The first day, as YYYY-MM-DD.", "to": "The last day. It is today unless given."]
        routes.getJSON(base, "List the rooms.", as: .officers, query: Listing.query) {
            try await Rooms(campus).list($0.listing)
        }
        let query = Listing.query.merging(days) { first, _ in first }
        routes.getJSON("\(base)/:id", "List who was in a room.", as: .officers, query: query) { visit in
            let size = visit.listing.size
            let (room, entries) = try await book.window(
                visit.listing, of: visit.id, on: book.days(in: visit.query), by: visit.actor)
            return Attendance(room: room, entries: Array(entries.prefix(size)), hasMore: entries.count > size)
        }
        routes.describe(
            "GET", "\(base)/:id/csv", "Export who was in a room.", as: .officers, query: days, reply: .bytes("text/csv")
        )
        routes.get("\(base)/:id/csv", as: .officers) { visit in
            let days = try book.days(in: visit.query)
            let name = "attendance-\(try visit.id)-\(days.lowerBound).csv"
            return Response(body: try await book.export(of: visit.id, on: days, by: visit.actor))
                .with("Content-Type", "text/csv; charset=utf-8")
                .with("Content-Disposition", "attachment; filename=\"\(name)\"")
        }
        let summary = "List someone's stays and encounters."
        routes.getJSON("campus/api/office/people/:id/visits", summary, as: .officers, query: Listing.query) { visit in
            let size = visit.listing.size
            let found = try await book.window(visit.listing, ofPerson: visit.id, by: visit.actor)
            return Whereabouts(
                person: found.person, stays: Array(found.stays.prefix(size)),
                encounters: Array(found.encounters.prefix(size)), hasMore: found.hasMore)
        }
    }
}
