import CercaBase
import CercaCampusAPI
import CercaText

/// The health office's queue and each case's contacts, to read.
@MainActor
struct OfficeScreens {
    private typealias Words = OfficeWords

    private static let pageSize = 25

    let session: ServiceSession

    func showQueue() {
        session.open(Words.title, every: .seconds(60)) {
            try await $0.campus.queue(.init())
        } render: { queue in
            let counts = [
                (Words.selfReports, queue.selfReports), (Words.unmatched, queue.unmatchedResults),
                (Words.cases, queue.casesToReview), (Words.contacts, queue.contactsToReview),
                (Words.unacknowledged, queue.unacknowledged), (Words.calls, queue.calls),
            ]
            let facts = counts.map { Fact($0, Phrase(number: $1)) }
            let buttons = [Action(primary: Words.cases, run: showCases)]
            return Screen(Words.title, blocks: [.facts(facts), .hint(Words.readOnly)], buttons: buttons)
        }
    }

    private func showCases() {
        let list = PagedList<WorkQueue.Entry>(Words.cases, in: session, empty: Words.noCases) { client, part in
            let queue = try await client.campus.queue(part)
            return (queue.cases, part.page * Self.pageSize < queue.casesToReview)
        } row: { entry in
            .init(label: Phrase(verbatim: entry.source.name), summary: Words.summary(of: entry)) {
                showContacts(of: entry.source)
            }
        }
        list.isSearchable = false
        list.show()
    }

    private func showContacts(of source: CaseContact.Source) {
        let list = PagedList<CaseContact>(Words.contactsOfCase, in: session, empty: Words.noContacts) { client, part in
            let list = try await client.campus.contacts(ofCase: source.caseID, part)
            return (list.contacts, part.page * Self.pageSize < list.total)
        } row: { contact in
            let summary = Phrase(listing: [Words.name(of: contact.state), contact.evidence.map(Words.evidence)])
            return .init(label: Phrase(verbatim: contact.person.name), summary: summary) {
                session.open { screen(contact) }
            }
        }
        list.lead = [.heading(Phrase(verbatim: source.name))]
        list.show()
    }

    private func screen(_ contact: CaseContact) -> Screen {
        let facts = [
            Fact(Words.state, Words.name(of: contact.state)),
            Fact(Words.lastExposure, Phrase(day: contact.lastExposure)),
            Fact(ServiceWords.phone, text: contact.person.phone), Fact(ServiceWords.mail, text: contact.person.email),
            Fact(ServiceWords.note, text: contact.note),
        ]
        let reasons = contact.reasons.map(Words.reason) + (contact.metOn == nil ? [] : [Words.byHand])
        var blocks: [Block] = [.heading(Phrase(verbatim: contact.person.name)), .facts(facts.compactMap(\.self))]
        if !reasons.isEmpty { blocks += [.heading(Words.why), .bullets(reasons)] }
        return Screen(Words.contactsOfCase, blocks: blocks)
    }
}
