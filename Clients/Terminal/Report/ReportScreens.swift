import CercaDaemonAPI
import CercaText

/// What comes before and after the code of a positive test.
@MainActor
struct ReportScreens {
    private typealias Words = ReportWords

    let session: Session
    let status: DaemonStatus

    var overview: Screen {
        if status.reportPending { return pending }
        if status.state == .infected { return reported }
        let blocks: [Block] = [
            .banner(Note(.calm, Words.headline, [Words.headlineDetail]), emblem: Emblem.fine),
            .heading(Words.whatHappens), .bullets(Words.consequences), .hint(Words.whereCodeComesFrom),
        ]
        let start = Action(primary: Words.enterCode) { session.open(.reportNotice) }
        return Screen(Words.title, blocks: blocks, buttons: [start])
    }

    var notice: Screen {
        let agree = Action(primary: Words.understood) { session.go(to: [.report, .reportCode]) }
        let blocks: [Block] = [
            .banner(Note(.warning, Words.mayBeGuessed), emblem: Emblem.trouble), .text(Words.guessing),
            .text(Words.recording),
        ]
        return Screen(Words.noticeTitle, blocks: blocks, buttons: [agree], back: session.goBack)
    }

    var thanks: Screen {
        let banner = Block.banner(Note(.good, AfterReportWords.thanks), emblem: Emblem.fine)
        return step(1, AfterReportWords.thanksTitle, [banner, .text(AfterReportWords.thanksDetail)], .tracingEnded)
    }

    var tracingEnded: Screen {
        let banner = Block.banner(Note(.calm, HomeWords.ended), emblem: Emblem.ended)
        return step(2, AfterReportWords.endedTitle, [banner, .text(AfterReportWords.endedDetail)], .getWell)
    }

    var getWell: Screen {
        let note = Note(.calm, AfterReportWords.getWell, [NotificationWords.positiveDetail])
        let advice: [Block] = [.heading(NotificationWords.isolate), .bullets(NotificationWords.isolation)]
        return step(3, AfterReportWords.getWellTitle, [.banner(note, emblem: Emblem.fine)] + advice, .notifications)
    }

    var startAgain: Screen {
        let blocks: [Block] = [.heading(AfterReportWords.recovered), .text(AfterReportWords.startAgainDetail)]
        return session.confirmation(AfterReportWords.startAgain, blocks, confirm: AfterReportWords.startAgain) {
            session.call(AfterReportWords.starting) { try await $0.startAgain() }
        }
    }

    private var pending: Screen {
        let cancel = Action("x", Words.cancelReport, tone: .danger) {
            session.call(Words.cancelling) {
                try await $0.cancelReport()
            } then: { _ in
                session.tell(Note(.calm, Words.cancelled))
            }
        }
        let blocks: [Block] = [
            .banner(Note(.warning, Words.pending, [Words.pendingDetail]), emblem: Emblem.trouble),
            .text(Words.cancelCaveat),
        ]
        let causes = status.problems.filter { $0.code == .reportPending }.map { Block.note(Note($0, tone: .warning)) }
        return Screen(Words.title, id: "pending report", blocks: blocks + causes, buttons: [cancel])
    }

    private var reported: Screen {
        let when = status.reportedAt.map { [Phrase(time: $0)] } ?? []
        var blocks: [Block] = [.banner(Note(.calm, Words.sent, when), emblem: Emblem.ended)]
        var buttons = [Action("n", AfterReportWords.startAgain) { session.open(.startAgain) }]
        if status.reportRevisable {
            blocks.append(.text(AfterReportWords.revisable))
            buttons.insert(Action(primary: AfterReportWords.furtherCode) { session.open(.reportCode) }, at: 0)
        }
        blocks.append(.text(AfterReportWords.endedDetail))
        return Screen(Words.title, id: "sent report", blocks: blocks, buttons: buttons)
    }

    private func step(_ number: Int, _ title: Phrase, _ blocks: [Block], _ next: Page) -> Screen {
        let proceed = Action(primary: CommonWords.proceed) { session.go(to: [next]) }
        return Screen(title, blocks: [.progress(step: number, of: 3)] + blocks, buttons: [proceed])
    }
}
