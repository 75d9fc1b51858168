import CercaDaemonAPI
import CercaText

/// Takes the authority's code, and sends the report.
@MainActor
struct ReportForm {
    private typealias Words = ReportFormWords
    private static let codeLength = 12
    private static let earliestOnset = 14

    let session: Session
    let status: DaemonStatus

    var screen: Screen {
        let digits = Field.Kind.digits(session.drafts.code, count: Self.codeLength, group: 3) {
            session.drafts.code = $0
        }
        let code = Field(label: Words.code, hint: Words.codeHint, kind: digits)
        // A further code is about keys that have been sent already.
        let fields = status.state == .infected ? [code] : [code, onset]
        return Screen(
            Words.title, blocks: fields.map(Block.field), buttons: [Action(primary: Words.send, run: send)],
            back: session.goBack)
    }

    private var onset: Field {
        let days: [UTCDay?] = [nil] + (0...Self.earliestOnset).map { status.now.day.advanced(by: -$0) }
        let labels = days.map { $0.map { Phrase(day: $0, daysAgo: $0.distance(to: status.now.day)) } ?? Words.noOnset }
        let options = Field.Kind.options(labels, chosen: days.firstIndex(of: session.drafts.onset) ?? 0) {
            session.drafts.onset = days[$0]
        }
        return Field(label: Words.onset, hint: Words.onsetHint, kind: options)
    }

    private func send() {
        let report = ReportRequest(code: session.drafts.code, onset: session.drafts.onset)
        guard report.code.count == Self.codeLength else {
            return session.tell(Note(.danger, Words.wrongLength(report.code.count)))
        }
        let isRevision = status.state == .infected
        session.call(Words.sending) {
            try await $0.report(report)
        } failed: { trouble in
            guard trouble.code == .reportPending else { return }
            session.drafts.code = ""
            if session.pages.last == .reportCode { session.go(to: [.report]) }
        } then: { after in
            guard isRevision else { return }
            session.drafts.code = ""
            if session.pages.last == .reportCode { session.go(to: [.report]) }
            session.tell(Note(.good, after.state == .infected ? Words.confirmed : Words.withdrawn))
        }
    }
}
