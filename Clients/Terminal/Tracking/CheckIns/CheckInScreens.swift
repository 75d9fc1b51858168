import CercaBase
import CercaText
import CercaTrackingAPI

/// A member says where they are, after seeing the address.
@MainActor
struct CheckInScreens {
    private typealias Words = CheckInWords

    let session: ServiceSession
    let me: Member

    func askWhere() {
        let ways = [
            Card(action: Action("1", Words.place, run: choosePlace), summary: Words.placeDetail),
            Card(action: Action("2", TrackingWords.coordinates, run: askForCoordinates), summary: Words.typeThem),
            Card(action: Action("3", Words.lastPosition, run: useLastPosition), summary: Words.lastDetail),
        ]
        session.open { Screen(ServiceWords.checkIn, blocks: [.text(Words.whereAreYou), .menu(ways)]) }
    }

    func showList() {
        let list = PagedList<CheckIn>(Words.past, in: session, empty: Words.none) { client, part in
            let slice = try await client.tracking.checkIns(part)
            return (slice.items, slice.hasMore)
        } row: { checkIn in
            let label = Phrase(listing: [
                Phrase(time: checkIn.time), me.isAdministrator ? Phrase(verbatim: checkIn.name) : nil,
            ])
            return .init(label: label, summary: Phrase(verbatim: checkIn.spot?.address ?? checkIn.note ?? "")) {
                let facts = Fact.signal(from: checkIn.name, at: checkIn.time, spot: checkIn.spot, note: checkIn.note)
                session.open { Screen(Words.past, blocks: [.facts(facts)]) }
            }
        }
        list.show()
    }

    /// Reads `-27.6, -48.5`, and with decimal commas `-27,6 -48,5` or `-27,6; -48,5`.
    static func coordinates(in text: String) -> (latitude: Double, longitude: Double)? {
        var words = text.split { $0.isWhitespace || $0 == ";" }.flatMap { word in
            text.contains(".") ? word.split(separator: ",") : [word]
        }
        if words.count == 1 { words = words[0].split(separator: ",") }
        let numbers = words.map { Double($0.split(separator: ",").joined(separator: ".")) }
        guard numbers.count == 2, let latitude = numbers[0], let longitude = numbers[1],
            abs(latitude) <= 90, abs(longitude) <= 180
        else { return nil }
        return (latitude, longitude)
    }

    private func choosePlace() {
        let list = PagedList<Place>(Words.place, in: session, empty: Words.noPlaces) { client, part in
            let slice = try await client.tracking.places(part)
            return (slice.items, slice.hasMore)
        } row: { place in
            .init(label: Phrase(verbatim: place.name)) {
                confirm(NewSignal(place: place.id), at: place.name, remarks: [])
            }
        }
        list.show()
    }

    private func askForCoordinates() {
        let entry = TextEntry(TrackingWords.coordinates, hint: Words.coordinatesHint)
        let find = Action(primary: CommonWords.proceed) {
            guard let (latitude, longitude) = Self.coordinates(in: entry.text) else {
                return session.tell(Note(.danger, Words.badCoordinates))
            }
            lookUp(latitude, longitude)
        }
        session.open { Screen(ServiceWords.checkIn, id: "coordinates", blocks: [entry.block], buttons: [find]) }
    }

    private func useLastPosition() {
        session.call {
            try await $0.tracking.position(of: me.id)
        } then: { fix in
            guard let fix else { return session.tell(Note(.warning, Words.noPosition)) }
            lookUp(
                fix.latitude, fix.longitude, accuracy: fix.accuracy, remark: Words.reported(at: Phrase(time: fix.time)))
        }
    }

    private func lookUp(_ latitude: Double, _ longitude: Double, accuracy: Double? = nil, remark: Phrase? = nil) {
        session.call {
            try await $0.tracking.address(latitude: latitude, longitude: longitude)
        } then: { address in
            let remarks = [remark, address.credit.map { Phrase(verbatim: $0) }].compactMap(\.self)
            confirm(
                NewSignal(latitude: latitude, longitude: longitude, accuracy: accuracy), at: address.text,
                remarks: remarks)
        }
    }

    private func confirm(_ position: NewSignal, at address: String, remarks: [Phrase]) {
        let note = TextEntry(ServiceWords.note, hint: Words.noteHint)
        var signal = position
        let send = Action(primary: Words.confirm) {
            // The same time again is the same check-in, so a second try doubles nothing.
            (signal.time, signal.note) = (signal.time ?? SystemClock().now, note.value)
            session.call { [signal] in
                try await $0.tracking.checkIn(signal)
            } then: { checkIn in
                session.finish(
                    steps: 3, saying: Note(.good, ServiceWords.checkedIn(at: checkIn.spot?.address ?? address)))
            }
        }
        let banner = Block.banner(Note(.calm, Phrase(verbatim: address), remarks), emblem: Emblem.fine)
        session.open {
            Screen(
                ServiceWords.checkIn, id: "address", blocks: [banner, .text(Words.isThisIt), note.block],
                buttons: [send])
        }
    }
}

extension Fact {
    /// What a check-in or an alert holds.
    static func signal(from name: String, at time: Instant, spot: Spot?, note: String?) -> [Fact] {
        let facts = [
            Fact(TrackingWords.who, text: name), Fact(TrackingWords.time, Phrase(time: time)),
            Fact(TrackingWords.address, text: spot?.address),
            spot.map { Fact(latitude: $0.latitude, longitude: $0.longitude) },
            Fact(ServiceWords.note, text: note),
        ]
        return facts.compactMap(\.self)
    }

    init(latitude: Double, longitude: Double) {
        let degrees = [latitude, longitude].map { String(($0 * 1e5).rounded() / 1e5) }
        self.init(TrackingWords.coordinates, Phrase(verbatim: degrees.joined(separator: ", ")))
    }
}
