import CercaDaemonAPI
import CercaText

@MainActor
struct HomeScreen {
    private typealias Words = HomeWords
    private typealias Place = (key: Character, label: Phrase, page: Page?)

    private static let places: [Place] = [
        ("0", Words.title, nil), ("1", ContactsWords.title, .contacts), ("2", NotificationWords.title, .notifications),
        ("3", ReportWords.title, .report), ("4", PatientCodeWords.title, .patientCode),
        ("5", SettingsWords.title, .settings),
    ]

    let session: Session
    let status: DaemonStatus

    var screen: Screen {
        var blocks = [status.banner]
        if status.state == .exposed { blocks.append(.note(Note(.warning, Words.exposed))) }
        blocks += status.otherProblems + [.cards([contacts, notifications, report, patientCode])]
        let canResume = !status.tracing && status.state != .infected
        let resume = Action("t", Words.turnOn) { session.setTracing(true) }
        return Screen(Words.title, blocks: blocks, buttons: (canResume ? [resume] : []) + [action(.settings)])
    }

    /// Nil where `page` is a step of something, and not a place of its own.
    func sections(around page: Page?) -> [Section]? {
        guard Self.places.contains(where: { $0.page == page }) else { return nil }
        return Self.places.map { Section(action: action($0.page), isCurrent: $0.page == page) }
    }

    private func action(_ page: Page?) -> Action {
        let place = Self.places.first { $0.page == page } ?? Self.places[0]
        return Action(place.key, place.label) { session.go(to: page.map { [$0] } ?? []) }
    }

    private var contacts: Card {
        let summary = status.active ? Words.devicesNearby(status.radio.nearby) : Words.notListening
        return Card(action: action(.contacts), summary: summary, detail: Words.contactsDetail)
    }

    private var notifications: Card {
        let action = action(.notifications)
        if status.state == .infected {
            return Card(action: action, tone: .calm, summary: NotificationWords.positive, detail: Words.howToIsolate)
        }
        guard let latest = status.exposures.last else {
            return Card(action: action, summary: NotificationWords.none, detail: Words.lastChecked(status.lastSync))
        }
        return Card(
            action: action, tone: .warning, summary: NotificationWords.possibleInfection,
            detail: Words.lastContact(Phrase(daysAgo: latest.daysAgo)))
    }

    private var report: Card {
        let action = action(.report)
        if status.reportPending {
            return Card(action: action, tone: .warning, summary: ReportWords.pending, detail: Words.pendingDetail)
        }
        guard status.state == .infected else {
            return Card(action: action, summary: Words.warnOthers, detail: Words.warnOthersDetail)
        }
        return Card(action: action, summary: ReportWords.sent, detail: Words.startAgainDetail)
    }

    private var patientCode: Card {
        let action = action(.patientCode)
        if status.usesGAEN { return Card(action: action, summary: Words.noQR, detail: Words.noQRDetail) }
        if status.state == .infected {
            return Card(action: action, summary: Words.qrUnneeded, detail: ReportWords.sent)
        }
        guard status.keyRenewal != nil else { return Card(action: action, summary: Words.qr, detail: Words.qrDetail) }
        return Card(action: action, tone: .calm, summary: Words.awaitingResult, detail: Words.awaitingResultDetail)
    }
}
