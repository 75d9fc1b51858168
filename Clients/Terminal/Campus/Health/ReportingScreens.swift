import CercaBase
import CercaCampusAPI
import CercaText

/// What members say of their own health.
@MainActor
struct ReportingScreens {
    private typealias Words = ReportingWords

    /// One for each of the 30 symptoms that a profile may have.
    private static let keys = "123456789abcdfghmnoptuvwxyz+-*"
    private static let dayCount = 30

    let session: ServiceSession

    func showCheck(of symptoms: [Phrase]) {
        var marked: Set<Phrase> = []
        session.open {
            let cards = zip(Self.keys, symptoms).map { key, symptom in
                let isMarked = marked.contains(symptom)
                let label = Phrase { (isMarked ? "[x] " : "[ ] ") + symptom[$0] }
                let mark = Action(key, label) { marked.formSymmetricDifference([symptom]) }
                return Card(action: mark, summary: ServiceWords.none)
            }
            let chosen = symptoms.filter(marked.contains)
            let proceed = Action("s", chosen.isEmpty ? Words.feelWell : CommonWords.proceed) {
                if chosen.isEmpty { send(SymptomReport(symptoms: []), steps: 1) } else { askForOnset(of: chosen) }
            }
            return Screen(Words.check, blocks: [.text(Words.markThem), .menu(cards)], buttons: [proceed])
        }
    }

    func showTestForm() {
        let readings: [(TestReading?, Phrase)] = TestReading.allCases.map { ($0, Words.name(of: $0)) }
        let reading = ChoiceEntry<TestReading?>(Words.result, [(nil, Words.choose)] + readings)
        let days = LocalCalendar.lastDays(Self.dayCount)
        let sampled = ChoiceEntry(Words.sampled, days)
        let onsets: [(UTCDay?, Phrase)] = days.map { ($0.value, $0.name) }
        let onset = ChoiceEntry<UTCDay?>(Words.onset, [(nil, Words.noSymptoms)] + onsets)
        let send = Action(primary: ServiceWords.send) {
            guard let reading = reading.value else {
                return session.tell(Note(.danger, ServiceWords.isNeeded(Words.result)))
            }
            let sample = TestSample(reading, sampledOn: sampled.value, onset: onset.value)
            session.call {
                try await $0.campus.send(sample)
            } then: {
                session.finish(saying: Note(.good, Words.thanks))
            }
        }
        session.open {
            Screen(
                Words.test, blocks: [reading.block, sampled.block, onset.block, .hint(Words.whoSees)], buttons: [send])
        }
    }

    private func askForOnset(of symptoms: [Phrase]) {
        let onset = ChoiceEntry(Words.onset, LocalCalendar.lastDays(Self.dayCount))
        let proceed = Action(primary: ServiceWords.send) {
            // With no date the server takes its own today, which a terminal in another time zone may be ahead of.
            let day = onset.value == LocalCalendar.today ? nil : onset.value
            send(SymptomReport(symptoms: symptoms.map { $0[.english] }, onset: day), steps: 2)
        }
        session.open {
            let blocks: [Block] = [.heading(Phrase(listing: symptoms)), onset.block, .hint(Words.whoSees)]
            return Screen(Words.check, id: "onset", blocks: blocks, buttons: [proceed])
        }
    }

    private func send(_ report: SymptomReport, steps: Int) {
        session.call {
            try await $0.campus.send(report)
        } then: {
            session.finish(steps: steps, saying: Note(.good, Words.thanks))
        }
    }
}
