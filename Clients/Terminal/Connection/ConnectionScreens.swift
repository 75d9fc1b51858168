import CercaDaemonAPI
import CercaText

/// What is shown in place of everything else while there is no word from the daemon.
@MainActor
struct ConnectionScreens {
    private typealias Words = ConnectionWords

    let session: Session

    var screen: Screen {
        switch session.link {
        case .connecting, .up:
            var screen = Screen(Words.title, id: "connecting", blocks: [])
            screen.activity = Words.connecting
            return screen
        case .silent: return trouble(Note(.calm, Words.silent, [Words.restart]))
        case .down: return trouble(Note(.calm, Advice.notRunning.cause, [Words.consequence]))
        }
    }

    private func trouble(_ note: Note) -> Screen {
        let isSimple = session.folder.allSatisfy { $0.isLetter || $0.isNumber || "/._-".contains($0) }
        let folder = isSimple ? session.folder : "'\(session.folder.replacing("'", with: #"'\''"#))'"
        return Screen(
            Words.title,
            blocks: [
                .banner(note, emblem: Emblem.trouble), .heading(Words.start),
                .text(Phrase(verbatim: "cercad serve --data \(folder)")), .heading(Words.diagnose),
                .text(Phrase(verbatim: "cercad doctor --data \(folder)")), .hint(Words.retrying),
            ])
    }
}
