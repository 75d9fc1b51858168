import CercaQRWriter
import CercaText

extension Screen {
    /// With a QR code for an address whose code or link the blocks also give.
    func showing(_ url: String) -> Screen {
        var screen = self
        (screen.code, screen.isCodeSpelled) = (try? QRCode(url), true)
        return screen
    }
}

extension Block {
    /// A code to be read out or typed elsewhere.
    static func code(_ text: String) -> Block { .note(Note(.calm, Phrase(verbatim: text))) }
}

extension ServiceSession {
    /// Enter, and so a key pressed once too often, cancels.
    func confirm(
        _ title: Phrase, _ blocks: [Block], with label: Phrase, tone: Tone = .calm, run: @escaping @MainActor () -> Void
    ) {
        let buttons = [Action(primary: CommonWords.cancel, run: goBack), Action("c", label, tone: tone, run: run)]
        open { Screen(title, id: "confirm \(title[.english])", blocks: blocks, buttons: buttons) }
    }
}
