import CercaDaemonAPI
import CercaText

@MainActor
struct NotificationScreens {
    private typealias Words = NotificationWords

    let session: Session
    let status: DaemonStatus

    var unseen: [DaemonStatus.Exposure] {
        status.exposures.filter { $0.isNew && !session.seenExposures.contains($0.day) }
    }

    /// Shown once for each new exposure, in place of any other screen.
    var warning: Screen {
        let acknowledge = Action(primary: Words.seeWhatToDo) {
            session.seenExposures.formUnion(unseen.map(\.day))
            session.go(to: [.notifications])
            session.call(Words.acknowledging) { try await $0.acknowledgeExposures() }
        }
        let blocks = [exposureBanner, days(of: unseen), .text(Words.notADiagnosis), .hint(Words.onlyYouKnow)]
        return Screen(Words.possibleInfection, blocks: blocks, buttons: [acknowledge])
    }

    var list: Screen {
        var blocks: [Block]
        switch status.state {
        case .healthy:
            let tone: Tone = status.problems.isEmpty ? .good : .calm
            blocks = [.banner(Note(tone, Words.none, [Words.noneDetail]), emblem: Emblem.fine)]
            blocks += problems + [.text(Words.howChecking)]
        case .exposed:
            blocks = [exposureBanner, days(of: status.exposures), .heading(Words.whatToDo), .bullets(Words.steps)]
            blocks += problems
        case .infected:
            blocks = [.banner(Note(.calm, Words.positive, [Words.positiveDetail]), emblem: Emblem.ended)]
            blocks += [.heading(Words.isolate), .bullets(Words.isolation)]
        }
        var buttons: [Action] = []
        if let link = status.authority.flatMap({ WebLink($0.adviceURL) }) {
            blocks.append(.link(label: Words.advice, url: link.url))
            buttons.append(Action("w", Words.openAdvice) { open(link) })
        }
        if status.state != .infected {
            blocks.append(.hint(HomeWords.lastChecked(status.lastSync)))
            buttons.insert(Action("s", Words.checkNow, run: checkNow), at: 0)
        }
        return Screen(Words.title, blocks: blocks, buttons: buttons)
    }

    private var exposureBanner: Block {
        .banner(Note(.warning, Words.possibleInfection, [Words.exposureDetail]), emblem: Emblem.trouble)
    }

    private var problems: [Block] { status.problems.map { .note(Note($0, tone: .warning)) } }

    private func days(of exposures: [DaemonStatus.Exposure]) -> Block {
        .facts(exposures.reversed().map { Fact(Words.contactOn, Phrase(day: $0.day, daysAgo: $0.daysAgo)) })
    }

    private func checkNow() {
        session.call(Words.checking) {
            try await $0.sync()
        } then: { summary in
            if summary.newExposureDays.isEmpty { session.tell(Note(.good, Words.nothingNew)) }
        }
    }

    private func open(_ link: WebLink) {
        session.tell(Note(.calm, Words.opening))
        Task {
            guard await !link.open(environment: session.environment) else { return }
            session.tell(Note(.danger, Words.cannotOpen))
            session.onChange()
        }
    }
}
