import CercaBase
import CercaQRWriter
import CercaText
import Glibc

@MainActor
struct SaveImageForm {
    private typealias Words = SaveImageWords

    let session: Session
    let code: QRCode

    var screen: Screen {
        let path = Field.Kind.text(session.drafts.imagePath) { session.drafts.imagePath = $0 }
        let blocks: [Block] = [
            .field(Field(label: Words.file, hint: Words.fileHint, kind: path)), .text(Words.caution),
        ]
        let save = Action(primary: Words.save, run: save)
        return Screen(Words.title, blocks: blocks, buttons: [save], back: session.goBack)
    }

    private func save() {
        let typed = session.drafts.imagePath.trimmed
        let path = typed.hasPrefix("~/") ? session.environment["HOME", default: "."] + typed.dropFirst() : typed
        session.call(Words.saving) { [code] _ in
            let image = try code.png()
            return try await onOwnThread { Self.create(path, holding: image) }.get()
        } then: { problem in
            guard problem == 0 else { return session.tell(Words.notSaved(errno: problem)) }
            if case .saveCode = session.pages.last { session.goBack() }
            session.tell(Note(.good, Words.saved, [Phrase(verbatim: path)]))
        }
    }

    /// Gives `errno`, or 0. It makes no hard link, as `File.createPrivate` does, so that a USB stick will do.
    nonisolated private static func create(_ path: String, holding image: [UInt8]) -> Int32 {
        let file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard file >= 0 else { return errno }
        defer { close(file) }
        errno = ENOSPC
        if write(file, image, image.count) == image.count, fsync(file) == 0 { return 0 }
        let problem = errno
        unlink(path)
        return problem
    }
}
