import CercaCampusAPI
import CercaText

/// The server's own terms, to agree to or to take back.
@MainActor
struct ConsentScreens {
    private typealias Words = CampusWords

    let session: ServiceSession

    /// `proceed` is what the member was about to do.
    func show(for person: Person, then proceed: @escaping @MainActor () -> Void = {}) {
        session.open(Words.data) {
            try await $0.campus.terms()
        } render: { terms in
            let blocks: [Block] = [.text(terms.purpose), .bullets(terms.points)]
            if person.hasConsented {
                let buttons = [Action("w", Words.withdraw, run: askToWithdraw)]
                return Screen(Words.data, blocks: blocks + [.note(Note(.good, Words.agreed))], buttons: buttons)
            }
            let buttons = [
                Action(primary: Words.notNow, run: session.goBack), Action("a", Words.agree) { agree(proceed) },
            ]
            return Screen(Words.data, blocks: blocks + [.hint(Words.withoutConsent)], buttons: buttons)
        }
    }

    private func agree(_ proceed: @escaping @MainActor () -> Void) {
        session.call {
            try await $0.campus.setConsent(true)
        } then: {
            session.finish(saying: Note(.good, Words.agreed))
            proceed()
        }
    }

    private func askToWithdraw() {
        session.confirm(Words.withdraw, [.text(Words.withoutConsent)], with: Words.withdraw) {
            session.call {
                try await $0.campus.setConsent(false)
            } then: {
                session.finish(steps: 2, saying: Note(.calm, Words.withoutConsent))
            }
        }
    }
}
