import CercaDaemonAPI
import CercaText

@MainActor
struct ContactsScreen {
    private typealias Words = ContactsWords

    let session: Session
    let status: DaemonStatus

    var screen: Screen {
        var blocks = [status.banner]
        if status.state != .infected {
            let flip = Action("t", Words.tracing) { session.setTracing(!status.tracing) }
            blocks.append(.toggle(flip, isOn: status.tracing))
        }
        return Screen(Words.title, blocks: blocks + [.facts(counts), .questions(questions)])
    }

    private var counts: [Fact] {
        // Under GAEN, sightings are kept as they are.
        let contacts = status.usesGAEN ? [] : [Fact(Words.contacts, Phrase(number: status.contacts))]
        return [
            Fact(Words.nearby, Phrase(number: status.radio.nearby)),
            Fact(Words.sightings, Phrase(number: status.sightings)),
        ] + contacts + [Fact(Words.lastScan, status.radio.lastScan.map(Phrase.init(time:)) ?? CommonWords.notYet)]
    }

    private var questions: [Question] {
        zip("abc", Words.questions).map { key, entry in
            let isOpen = session.openQuestion == key
            let fold = Action(key, entry.question) { session.openQuestion = isOpen ? nil : key }
            return Question(action: fold, answer: isOpen ? entry.answer : nil)
        }
    }
}

extension Session {
    func setTracing(_ isOn: Bool) {
        call(isOn ? ContactsWords.turningOn : ContactsWords.turningOff) { try await $0.setTracing(isOn) }
    }
}
