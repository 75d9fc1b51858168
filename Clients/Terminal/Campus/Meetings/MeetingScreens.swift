import CercaCampusAPI
import CercaText

/// Two people record that they met: one shows a code, and the other types it.
@MainActor
struct MeetingScreens {
    private typealias Words = MeetingWords

    let session: ServiceSession

    func showList() {
        let list = PagedList<Meeting>(Words.title, in: session, empty: Words.none) { client, part in
            let list = try await client.campus.meetings(part)
            return (list.encounters, list.hasMore)
        } row: { meeting in
            .init(label: Phrase(verbatim: meeting.person), summary: Phrase(from: meeting.start, to: meeting.end)) {
                session.open { screen(meeting) }
            }
        }
        list.buttons = [Action("m", Words.showMine, run: showCode), Action("t", Words.typeTheirs, run: askForCode)]
        list.show()
    }

    private func showCode() {
        session.open(Words.showMine, every: .seconds(20)) {
            try await $0.campus.meetingCode()
        } render: { shown in
            Screen(Words.showMine, blocks: [.text(Words.howToShow), .code(shown.code)]).showing(shown.url)
        }
    }

    private func askForCode() {
        let code = TextEntry(Words.code, hint: Words.codeHint)
        let find = Action(primary: CommonWords.proceed) {
            guard let code = code.required(in: session) else { return }
            session.call {
                try await $0.campus.owner(ofCode: code)
            } then: { owner in
                askForDetails(of: owner.name, code: code)
            }
        }
        session.open { Screen(Words.typeTheirs, blocks: [code.block], buttons: [find]) }
    }

    private func askForDetails(of name: String, code: String) {
        let minutes = TextEntry(Words.minutes, hint: Words.minutesHint, text: "15")
        let when = ChoiceEntry(StayWords.when, [(false, Words.justEnded), (true, Words.starting)])
        let distances: [(Double?, Phrase)] = [0.5, 1, 2, 3, 5].map { ($0, Phrase(metres: $0)) }
        let distance = ChoiceEntry<Double?>(ServiceWords.distance, [(nil, Words.unknown)] + distances)
        let save = Action(primary: ServiceWords.save) {
            guard let count = minutes.value.flatMap({ Int($0) }) else {
                return session.tell(Note(.danger, Words.badMinutes))
            }
            let meeting = ScannedMeeting(code: code, minutes: count, metres: distance.value, isStarting: when.value)
            session.call {
                try await $0.campus.add(meeting)
            } then: {
                session.finish(steps: 2, saying: Note(.good, Words.saved))
            }
        }
        session.open {
            let blocks = [.heading(Phrase(verbatim: name)), minutes.block, when.block, distance.block]
            return Screen(Words.title, id: "new meeting", blocks: blocks, buttons: [save])
        }
    }

    private func screen(_ meeting: Meeting) -> Screen {
        var facts = [Fact(StayWords.when, Phrase(from: meeting.start, to: meeting.end))]
        if let metres = meeting.metres { facts.append(Fact(ServiceWords.distance, Phrase(metres: metres))) }
        let blocks: [Block] = [.heading(Phrase(verbatim: meeting.person)), .facts(facts)]
        let remove = Action("x", ServiceWords.remove, tone: .danger) {
            session.confirm(ServiceWords.remove, blocks, with: ServiceWords.remove, tone: .danger) {
                session.call {
                    try await $0.campus.removeMeeting(meeting.id)
                } then: {
                    session.finish(steps: 2, saying: Note(.good, ServiceWords.removed))
                }
            }
        }
        return Screen(Words.title, blocks: blocks, buttons: meeting.isOwn ? [remove] : [])
    }
}
