import CercaDaemonAPI
import CercaText

@MainActor
struct SettingsScreens {
    private typealias Words = SettingsWords

    let session: Session
    let status: DaemonStatus

    var overview: Screen {
        let device = [(Words.adapter, status.radio.adapter ?? ""), (Words.folder, session.folder)]
        let blocks: [Block] = [
            .heading(Words.authority), status.authorityFacts, .heading(Words.device), .facts(Fact.listing(device)),
        ]
        let erase = Action("x", Words.erase, tone: .danger) { session.open(.erase) }
        return Screen(Words.title, blocks: blocks, buttons: [erase])
    }

    var erase: Screen {
        let blocks: [Block] = [
            .banner(Note(.danger, Words.cannotBeUndone), emblem: Emblem.trouble), .bullets(Words.consequences),
        ]
        return session.confirmation(Words.erase, blocks, confirm: Words.confirmErase, tone: .danger) {
            session.call(Words.erasing) {
                try await $0.erase()
            } then: { _ in
                session.tell(Note(.good, Words.erased))
            }
        }
    }
}

extension DaemonStatus {
    var authorityFacts: Block {
        guard let authority else { return .facts([]) }
        let entries = [
            (SettingsWords.name, authority.name), (SettingsWords.address, authority.url),
            (SettingsWords.fingerprint, authority.fingerprint),
        ]
        return .facts(Fact.listing(entries) + [Fact(SettingsWords.protocol, protocolName)])
    }
}

extension Fact {
    fileprivate static func listing(_ entries: [(name: Phrase, value: String)]) -> [Fact] {
        entries.filter { !$0.value.isEmpty }.map { Fact($0.name, Phrase(verbatim: $0.value)) }
    }
}
