import CercaBase
import CercaCampusAPI
import CercaText

/// Checking in and out, and the visits that come of it.
@MainActor
struct StayScreens {
    private typealias Words = StayWords

    let session: ServiceSession

    func askForCode() {
        let code = TextEntry(Words.code, hint: Words.codeHint)
        let find = Action(primary: CommonWords.proceed) {
            guard let code = code.required(in: session) else { return }
            session.call {
                try await $0.campus.doorway(code: code)
            } then: { doorway in
                session.open { confirmation(doorway, code: code) }
            }
        }
        session.open { Screen(ServiceWords.checkIn, blocks: [code.block], buttons: [find]) }
    }

    func checkOut() {
        session.call {
            try await $0.campus.checkOut()
        } then: { _ in
            session.finish(steps: 0, saying: Note(.good, Words.checkedOut))
        }
    }

    func showList() {
        let list = PagedList<Stay>(Words.visits, in: session, empty: Words.noVisits) { client, part in
            let list = try await client.campus.stays(part)
            return (list.stays, list.hasMore)
        } row: { stay in
            .init(label: Phrase(verbatim: stay.room.name), summary: Words.span(of: stay)) {
                session.open { screen(stay) }
            }
        }
        list.buttons = [Action("a", Words.addForgotten, run: chooseRoom)]
        list.show()
    }

    private func confirmation(_ doorway: Doorway, code: String) -> Screen {
        let room = doorway.room
        let place = Note(.calm, Phrase(verbatim: room.name), [Phrase(verbatim: room.building)])
        var blocks: [Block] = [.banner(place, emblem: Emblem.fine), .text(Words.isThisIt)]
        if let flag = doorway.flag { blocks.append(.note(Note(.warning, flag == .closed ? Words.closed : Words.full))) }
        if doorway.standing.restriction != .none {
            blocks.append(.note(Note(.warning, CampusWords.status(doorway.standing))))
        }
        let checkIn = Action(primary: ServiceWords.checkIn) {
            session.call {
                try await $0.campus.checkIn(code: code)
            } then: { arrival in
                session.finish(steps: 2, saying: Note(.good, ServiceWords.checkedIn(at: arrival.stay.room.name)))
            }
        }
        return Screen(ServiceWords.checkIn, id: "doorway", blocks: blocks, buttons: [checkIn])
    }

    private func screen(_ stay: Stay) -> Screen {
        let place = Phrase(listing: [Phrase(verbatim: stay.room.name), Phrase(verbatim: stay.room.building)])
        let guests = stay.guests.map(\.name).joined(separator: ", ")
        let facts = [Fact(Words.when, Words.span(of: stay)), Fact(Words.guests, text: guests)]
        let blocks: [Block] = [.heading(place), .facts(facts.compactMap(\.self))]
        let remove = Action("x", ServiceWords.remove, tone: .danger) {
            session.confirm(ServiceWords.remove, blocks, with: ServiceWords.remove, tone: .danger) {
                session.call {
                    try await $0.campus.removeStay(stay.id)
                } then: {
                    session.finish(steps: 2, saying: Note(.good, ServiceWords.removed))
                }
            }
        }
        return Screen(Words.visits, blocks: blocks, buttons: [remove])
    }

    private func chooseRoom() {
        let list = PagedList<Room>(Words.whichRoom, in: session, empty: Words.noRooms) { client, part in
            let list = try await client.campus.rooms(part)
            return (list.rooms, list.hasMore)
        } row: { room in
            .init(label: Phrase(verbatim: room.name), summary: Phrase(verbatim: room.building)) {
                askForTimes(in: room)
            }
        }
        list.show()
    }

    private func askForTimes(in room: Room) {
        let day = ChoiceEntry(Words.day, LocalCalendar.lastDays(28))
        let from = TextEntry(ServiceWords.from, hint: Words.timeHint)
        let until = TextEntry(ServiceWords.until, hint: Words.endHint)
        let save = Action(primary: ServiceWords.save) {
            guard let start = LocalCalendar.instant(from.text, on: day.value),
                let sameDay = LocalCalendar.instant(until.text, on: day.value),
                let nextDay = LocalCalendar.instant(until.text, on: day.value.next)
            else { return session.tell(Note(.danger, Words.badTime)) }
            let visit = ForgottenVisit(room: room.id, start: start, end: sameDay < start ? nextDay : sameDay)
            session.call {
                try await $0.campus.add(visit)
            } then: {
                session.finish(steps: 2, saying: Note(.good, Words.added))
            }
        }
        session.open {
            let blocks = [.heading(Phrase(verbatim: room.name)), day.block, from.block, until.block]
            return Screen(Words.addForgotten, blocks: blocks, buttons: [save])
        }
    }
}
