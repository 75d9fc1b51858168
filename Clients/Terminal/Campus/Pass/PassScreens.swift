import CercaCampusAPI
import CercaText

/// Both sides of a door.
@MainActor
struct PassScreens {
    private typealias Words = PassWords

    let session: ServiceSession

    func showPass() {
        session.open(Words.title, every: .seconds(30)) {
            try await $0.campus.pass()
        } render: { pass in
            let blocks: [Block] = [.note(verdict(pass.isAllowed)), .text(Words.howToShow), .code(pass.code)]
            return Screen(Words.title, blocks: blocks).showing(pass.url)
        }
    }

    func showDoor() {
        let entry = TextEntry(Words.code, hint: Words.codeHint)
        let check = Action(primary: Words.check) {
            guard let code = entry.required(in: session) else { return }
            session.call {
                try await $0.campus.checkPass(code: code)
            } then: { answer in
                entry.text = ""
                session.open { screen(answer) }
            }
        }
        session.open { Screen(Words.door, blocks: [entry.block], buttons: [check]) }
    }

    /// A page of its own, so that one person's answer is never on show beside the next one's code.
    private func screen(_ answer: DoorAnswer) -> Screen {
        let note = verdict(answer.isAllowed, [Phrase(verbatim: answer.name)])
        let banner = Block.banner(note, emblem: answer.isAllowed ? Emblem.fine : Emblem.trouble)
        return Screen(
            Words.door, id: "verdict", blocks: [banner], buttons: [Action(primary: Words.next, run: session.goBack)])
    }

    private func verdict(_ isAllowed: Bool, _ lines: [Phrase] = []) -> Note {
        Note(isAllowed ? .good : .danger, isAllowed ? Words.allowed : Words.notAllowed, lines)
    }
}
