import CercaAccounts
import CercaBase
import CercaLocalTime
import CercaPages
import CercaText
import CercaTrackingAPI

/// One trip: its figures, its map, and its points as a table.
struct TripPage: Sendable {
    /// What the script draws of a point. The words are made here, so that the map and the table agree.
    private struct Pin: Encodable {
        let place: [Double]
        let number: Int?
        let title: String
        let time: String
        let address: String
        /// Whether the Nominatim server may know a better address.
        let isRough: Bool
    }

    let tracking: Tracking
    let assets: AssetFolder

    func add(to routes: inout SiteRoutes) {
        routes.get("\(Places.trips.pattern)/:id/:trip", as: .members) { try await show($0) }
    }

    private func show(_ visit: Visit) async throws -> Page {
        let (trips, membership) = try await tracking.trips(for: visit)
        let member = try await trips.allowed(visit.id)
        let detail = try await trips.detail(of: member, trip: visit.trip, withFlagged: visit.wantsFlagged)
        let (trip, listing) = (detail.trip, visit.listing)
        let (pins, matching) = try await onOwnThread {
            let pins = detail.points.map { pin($0, in: visit.language) }
            let matching = zip(detail.points, pins).filter { listing.matches($1.title, $1.time, $1.address) }.map(\.0)
            return ((try? JSON.encode(pins).text) ?? "[]", matching)
        }.get()
        let isSampled = detail.pointCount > TripDetail.pointLimit
        let body: HTML = """
            \(figures(trip))\(tracking.assets.map(id: "map", label: TripWords.map))\
            <p id="trip" class="muted needs-script" data-member="\(member.id)" data-pins="\(pins)">\(TripWords.mapHint)</p>\
            \(actions(detail, showsFlagged: visit.wantsFlagged))<h2>\(TripWords.points)</h2>\
            \(if: isSampled, "<p>\(TripWords.sampled(detail.pointCount))</p>")\
            \(listing.show(listing.window(of: matching), empty: TripWords.none, as: table))\(tracking.addresses.credit)
            """
        let page = Page(
            TripWords.trip(on: tracking.time.day(of: trip.start).phrase), for: membership,
            lead: member.id == trips.viewer.id ? nil : Phrase(verbatim: member.name),
            assets: ["trips.css", "trip.js"].map(assets.url), body: body)
        return tracking.assets.withMap(page)
    }

    private func figures(_ trip: TripSummary) -> HTML {
        func figure(_ name: Phrase, _ value: HTML, _ note: String = "") -> HTML {
            #"<div><dt class="muted">\#(name)</dt><dd><b>\#(value)</b> \#(note)</dd></div>"#
        }
        let time = tracking.time
        let isSameDay = time.day(of: trip.start) == time.day(of: trip.end)
        let end: HTML = isSameDay ? "\(time.clock(at: trip.end))" : "\(time.phrase(for: trip.end))"
        let figures = [
            figure(TripWords.start, "\(time.clock(at: trip.start))", trip.origin.text),
            figure(trip.isRunning ? TripWords.running : TripWords.end, end, trip.destination.text),
            figure(TripWords.duration, "\(TripWords.length(seconds: trip.seconds))"),
            figure(TripWords.distance, "\(Phrase(metres: Double(trip.metres)))"),
        ]
        let note: HTML = #"<p class="muted">\#(TripWords.estimated)</p>"#
        return #"<dl class="card trip-figures">\#(figures)</dl>\#(if: trip.hasEstimatedStart, note)"#
    }

    private func actions(_ detail: TripDetail, showsFlagged: Bool) -> HTML {
        let trip = detail.trip
        let list = "\(Places.trips.path)/\(trip.member)?to=\(tracking.time.day(of: trip.end))"
        var views = [HTML.button(TripWords.all, to: list, style: .quiet)]
        if showsFlagged {
            views.append(.button(TripWords.hideFlagged, to: trip.path, style: .quiet))
        } else if detail.flaggedCount > 0 {
            views.append(
                .button(TripWords.showFlagged(detail.flaggedCount), to: trip.path + "?flagged=true", style: .quiet))
        }
        let downloads = TrackFormat.allCases.map { format in
            let url = "/tracking/api/trips/\(trip.member)/\(trip.id)/export?format=\(format.rawValue)"
            return HTML.button(format.title, to: url, style: .quiet)
        }
        return "\(HTML.row(views))\(HTML.row(["<span>\(TripWords.download)</span>"] + downloads))"
    }

    private func table(_ points: [TripPoint]) -> HTML {
        let rows = points.map { point -> [HTML] in
            let label: HTML = point.flag.map { .badge(TripWords.reason($0), .warn) } ?? "\(point.number ?? 0)"
            return [label, "\(clock(point))", "\(point.address.text)"]
        }
        return .table([TripWords.point, TripWords.time, TripWords.address], rows: rows)
    }

    private func pin(_ point: TripPoint, in language: Language) -> Pin {
        let title =
            point.flag.map { TripWords.reason($0)[language] } ?? "\(TripWords.point[language]) \(point.number ?? 0)"
        let date = tracking.time.day(of: point.fix.time).phrase[language]
        let isRough = [.geoNames, .coordinates].contains(point.address.source) && tracking.addresses.nominatim != nil
        return Pin(
            place: [point.fix.latitude, point.fix.longitude], number: point.number, title: title,
            time: "\(date), \(clock(point))", address: point.address.text, isRough: isRough)
    }

    /// With seconds.
    private func clock(_ point: TripPoint) -> String {
        (point.fix.time + tracking.time.offset(at: point.fix.time)).timeOfDay
    }
}
