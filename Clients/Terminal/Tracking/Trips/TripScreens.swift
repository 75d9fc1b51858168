import CercaBase
import CercaText
import CercaTrackingAPI

/// One member's trips, and each one's numbered points.
@MainActor
struct TripScreens {
    private typealias Words = TripWords

    let session: ServiceSession

    func showList(of member: Member, upTo last: UTCDay? = nil) {
        weak var shown: PagedList<TripSummary>?
        let list = PagedList<TripSummary>(Words.title, in: session, empty: Words.none) { client, part in
            let found = try await client.tracking.trips(of: member.id, upTo: last, page: part.page)
            shown?.lead = [.heading(Phrase(verbatim: member.name)), .hint(Words.days(found.from, found.to))]
            if let day = found.earlier {
                shown?.buttons = [Action("o", Words.earlier) { showList(of: member, upTo: day) }]
            }
            return (found.trips, found.hasMore)
        } row: { trip in
            let summary = Phrase(listing: [Words.size(of: trip), Phrase(verbatim: trip.destination.text)])
            return .init(label: Phrase(from: trip.start, to: trip.end), summary: summary) { showPoints(of: trip) }
        }
        shown = list
        list.isSearchable = false
        list.show()
    }

    private func showPoints(of trip: TripSummary) {
        let list = PagedList<TripPoint>(Words.trip, in: session, empty: Words.none) { client, _ in
            (try await client.tracking.detail(of: trip).points.filter { $0.number != nil }, false)
        } row: { point in
            .init(label: Words.name(of: point), summary: Phrase(verbatim: point.address.text)) {
                session.open { screen(point) }
            }
        }
        let facts = [
            Fact(ServiceWords.from, Phrase(verbatim: trip.origin.text)),
            Fact(Words.to, Phrase(verbatim: trip.destination.text)),
        ]
        let span = Phrase(listing: [Phrase(from: trip.start, to: trip.end), Words.size(of: trip)])
        list.lead = [.heading(span), .facts(facts)] + credit(for: trip.origin, trip.destination)
        list.isSearchable = false
        list.show()
    }

    private func screen(_ point: TripPoint) -> Screen {
        let facts = [
            Fact(TrackingWords.address, Phrase(verbatim: point.address.text)),
            Fact(latitude: point.fix.latitude, longitude: point.fix.longitude),
        ]
        return Screen(
            Words.trip, blocks: [.heading(Words.name(of: point)), .facts(facts)] + credit(for: point.address))
    }

    private func credit(for addresses: Address...) -> [Block] {
        Set(addresses.compactMap(\.credit)).sorted().map { .hint(Phrase(verbatim: $0)) }
    }
}
