import CercaAccounts
import CercaBase
import CercaLocalTime
import CercaPages
import CercaText
import CercaTrackingAPI

/// A member's trips, and the whole network's.
struct TripListPages: Sendable {
    private static let networkPath = "/tracking/admin/trips"

    let tracking: Tracking
    let assets: AssetFolder

    func add(to routes: inout SiteRoutes) {
        routes.get(Places.trips.pattern, as: .members) { try await list(of: nil, $0) }
        routes.get("\(Places.trips.pattern)/:id", as: .members) { try await list(of: $0.id, $0) }
        routes.get(String(Self.networkPath.dropFirst()), as: .networkAdministrators) { try await network($0) }
    }

    private func list(of id: Int?, _ visit: Visit) async throws -> Page {
        let (trips, membership) = try await tracking.trips(for: visit)
        let member = try await trips.allowed(id ?? trips.viewer.id)
        let isOwn = member.id == trips.viewer.id
        let found = try await trips.list(of: member, during: DateRange(visit.query), listing: visit.listing)
        let list = visit.listing.show(found.window, empty: isOwn ? TripWords.noneOfMine : TripWords.none, as: table)
        var others: [HTML] = []
        if trips.viewer.isAdministrator {
            others.append(.button(TripWords.network, to: Self.networkPath, style: .quiet))
        }
        return try Page(
            isOwn ? TripWords.mine : TripWords.trips(of: member.name), for: membership,
            lead: isOwn ? nil : TripWords.recorded, assets: [assets.url("trips.css")],
            body: frame(list, around: found, at: visit.request.path, buttons: others))
    }

    private func network(_ visit: Visit) async throws -> Page {
        let membership = try await tracking.administration(of: visit)
        let trips = Trips(tracking: tracking, viewer: membership.member, language: visit.language)
        let found = try await trips.network(during: DateRange(visit.query), listing: visit.listing)
        let list = visit.listing.show(found.window, empty: TripWords.none) { "\($0.map(section))" }
        let mine = HTML.button(TripWords.mine, to: Places.trips.path, style: .quiet)
        return try Page(
            TripWords.network, for: membership, lead: TripWords.recorded, assets: [assets.url("trips.css")],
            body: frame(list, around: found, at: Self.networkPath, buttons: [mine]))
    }

    private func frame<Item>(_ list: HTML, around found: Trips.Found<Item>, at path: String, buttons: [HTML]) throws
        -> HTML
    {
        let range = try DateRange(from: found.days.lowerBound, to: found.days.upperBound)
        let earlier = found.earlier.map {
            HTML.row([.button(TripWords.earlier, to: "\(path)?to=\($0)", style: .quiet)])
        }
        return """
            \(if: !buttons.isEmpty, .row(buttons))\
            <form class="trip-days" action="\(url: path)">\(range.fields())<button>\(TripWords.show)</button></form>\
            \(list)\(earlier)\(tracking.addresses.credit)
            """
    }

    private func section(_ group: Trips.MemberTrips) -> HTML {
        let link = "\(Places.trips.path)/\(group.member.id)"
        let body: HTML = group.trips.isEmpty ? #"<p class="muted">\#(TripWords.stayed)</p>"# : table(group.trips)
        return #"<h2><a href="\#(url: link)">\#(group.member.name)</a></h2>\#(body)"#
    }

    private func table(_ trips: [TripSummary]) -> HTML {
        let headings = [TripWords.date, TripWords.start, TripWords.end, TripWords.duration, TripWords.distance]
        return .table(headings, rows: trips.map(row), numbers: [3, 4])
    }

    private func row(_ trip: TripSummary) -> [HTML] {
        let time = tracking.time
        let clock = time.clock(at: trip.start)
        let date: HTML = #"\#(day: time.day(of: trip.start))<span class="unseen">, \#(clock)</span>"#
        let arrival: HTML = trip.isRunning ? .badge(TripWords.running, .good) : "<b>\(time.clock(at: trip.end))</b>"
        return [
            #"<a class="trip-date" href="\#(url: trip.path)">\#(date)</a>"#, "<b>\(clock)</b> \(trip.origin.text)",
            "\(arrival) \(trip.destination.text)", "\(TripWords.length(seconds: trip.seconds))",
            "\(Phrase(metres: Double(trip.metres)))",
        ]
    }
}

extension TripSummary {
    var path: String { "\(Places.trips.path)/\(member)/\(id)" }
}
