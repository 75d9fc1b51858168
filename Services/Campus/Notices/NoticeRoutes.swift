import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPServer
import CercaPages
import CercaTables

/// The JSON API of notices and calls.
struct NoticeRoutes {
    static let callsFile = "/campus/api/office/calls.csv"

    let campus: Campus

    func add(to routes: inout SiteRoutes) {
        let (notices, calls, people) = (Notices(campus), Calls(campus), People(campus))
        routes.getJSON("campus/api/me/notices", "Your notices, the latest first.", as: .members) { visit in
            try await notices.notices(of: people.person(of: visit.account).id)
        }
        routes.postJSON(
            "campus/api/me/notices/:id/acknowledge", "Say that you have read a notice, and those before it.",
            as: .members
        ) { visit in
            try await notices.acknowledge(visit.id, as: people.person(of: visit.account).id)
            return Done()
        }
        routes.getJSON("campus/api/office/calls", "Whom to phone, 25 a page.", as: .officers, query: Listing.query) {
            visit in
            let listing = visit.listing
            return try await calls.list(
                matching: listing.search, from: listing.offset, limit: listing.size, by: visit.actor)
        }
        routes.postJSON(
            "campus/api/office/calls/:id", "Record a call about the notice with this id.", as: .officers,
            taking: CallReport.self
        ) { visit, report in
            try await calls.record(report, about: visit.id, by: visit.actor)
            return Done()
        }
        let pattern = String(Self.callsFile.dropFirst())
        routes.describe("GET", pattern, "The whole call list.", as: .officers, reply: .bytes("text/csv"))
        routes.get(pattern, as: .officers) { visit in
            let list = try await calls.list(limit: nil, by: visit.actor)
            return try await Response.download(onOwnThread { Self.table(of: list) }.get(), named: "calls.csv")
        }
    }

    private static func table(of calls: [PendingCall]) -> [UInt8] {
        var table = CSVWriter(header: [
            "name", "phone", "mail", "guest", "host", "host_phone", "notice", "sent", "stay_home", "last_day", "calls",
            "last_outcome", "last_note",
        ])
        for call in calls {
            let (person, notice, last) = (call.person, call.notice, call.attempts.first?.report)
            let who: [String?] = [
                person.name, person.phone, person.email, person.isGuest ? "yes" : "no", call.host?.name,
                call.host?.phone,
            ]
            let what: [String?] = [
                notice.kind.rawValue, notice.sentAt.description, notice.mustStayHome ? "yes" : "no",
                notice.lastDayAtHome?.description, String(call.attempts.count), last?.outcome.rawValue, last?.note,
            ]
            table.add((who + what).map { .text($0 ?? "") })
        }
        return table.bytes
    }
}
