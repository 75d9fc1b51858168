import CercaDaemonAPI
import CercaQRWriter
import CercaText

/// The QR code with which health staff can report for a patient.
@MainActor
struct PatientCodeScreens {
    private typealias Words = PatientCodeWords

    let session: Session
    let status: DaemonStatus

    var overview: Screen {
        if status.usesGAEN { return pointer(Note(.calm, Words.notUsed), Words.useDigits) }
        if status.state == .infected { return pointer(Note(.calm, ReportWords.sent), Words.alreadyReported) }
        var blocks: [Block] = [
            .text(Words.purpose), .note(Note(.warning, Words.secret)), .bullets(Words.reveals),
        ]
        // Not Enter, which the user may still be pressing from the screen before.
        var buttons = [Action("v", Words.show, run: show)]
        if let renewal = status.keyRenewal {
            blocks.append(.note(Note(.calm, Words.renews(on: renewal.day))))
            buttons.append(Action("n", Words.negative) { session.open(.negativeResult) })
        }
        return Screen(Words.title, blocks: blocks, buttons: buttons)
    }

    func shown(_ code: QRCode, since: UTCDay) -> Screen {
        var blocks: [Block] = [.heading(Words.showToStaff), .text(Words.holdsKey(since: since))]
        if let renewal = status.keyRenewal { blocks.append(.text(Words.renews(on: renewal.day))) }
        let save = Action("s", SaveImageWords.title) {
            if session.drafts.imagePath.isEmpty { session.drafts.imagePath = "~/cerca-qr-\(status.now.day).png" }
            session.open(.saveCode(code))
        }
        let buttons = [Action(primary: Words.hide, run: session.goBack), save]
        var screen = Screen(Words.title, id: "shown code", blocks: blocks, buttons: buttons, back: session.goBack)
        screen.code = code
        return screen
    }

    var negativeResult: Screen {
        let blocks: [Block] = [.heading(Words.wasNegative), .text(Words.negativeDetail)]
        return session.confirmation(Words.negative, blocks, confirm: Words.renew) {
            session.call(Words.renewing) {
                try await $0.enterNegativeResult()
            } then: { _ in
                if session.pages.last == .negativeResult { session.goBack() }
                session.tell(Note(.good, Words.renewed))
            }
        }
    }

    private func pointer(_ note: Note, _ explanation: Phrase) -> Screen {
        let go = Action(primary: Words.goToReport) { session.go(to: [.report]) }
        let blocks: [Block] = [.banner(note, emblem: Emblem.ended), .text(explanation)]
        return Screen(Words.title, id: "no code", blocks: blocks, buttons: [go])
    }

    private func show() {
        session.call(Words.making) { client in
            let patient = try await client.showPatientCode()
            return Page.shownCode(try QRCode(patient.url), since: patient.since)
        } then: { page in
            // A secret must not appear by surprise on a screen that the user has moved on to.
            if session.pages == [.patientCode] { session.open(page) }
        }
    }
}
