import CercaDaemonAPI
import CercaText

extension Session {
    var screen: Screen {
        guard let status else { return ConnectionScreens(session: self).screen }
        var screen = content(status)
        screen.owner = status.authority?.name ?? ""
        screen.badges = onboarding == nil ? status.badges : []
        screen.notice = notice
        // A call that fails leaves its trouble in the status too.
        screen.blocks.removeAll { if case .note(let note) = $0 { note.title == notice?.note.title } else { false } }
        screen.activity = waits.last.map { $0.isLong ? CommonWords.stillWaiting($0.label) : $0.label }
        return screen
    }

    private func content(_ status: DaemonStatus) -> Screen {
        if let onboarding { return OnboardingScreens(session: self, status: status).screen(onboarding) }
        let notifications = NotificationScreens(session: self, status: status)
        let isWarningDue = status.state == .exposed && !notifications.unseen.isEmpty
        if isWarningDue, pages.last?.mustNotBeInterrupted != true { return notifications.warning }

        var screen = screen(of: pages.last, status)
        if isWarningDue { screen.blocks.insert(.note(Note(.warning, NotificationWords.waiting)), at: 0) }
        if pages.count <= 1, let sections = HomeScreen(session: self, status: status).sections(around: pages.first) {
            screen.sections = sections
            screen.panels = status.panels
            if !pages.isEmpty { screen.back = goBack }
        }
        return screen
    }

    private func screen(of page: Page?, _ status: DaemonStatus) -> Screen {
        let report = ReportScreens(session: self, status: status)
        let code = PatientCodeScreens(session: self, status: status)
        let settings = SettingsScreens(session: self, status: status)
        return switch page {
        case nil: HomeScreen(session: self, status: status).screen
        case .contacts: ContactsScreen(session: self, status: status).screen
        case .notifications: NotificationScreens(session: self, status: status).list
        case .report: report.overview
        case .reportNotice: report.notice
        case .reportCode: ReportForm(session: self, status: status).screen
        case .thanks: report.thanks
        case .tracingEnded: report.tracingEnded
        case .getWell: report.getWell
        case .startAgain: report.startAgain
        case .patientCode: code.overview
        case .shownCode(let picture, let since): code.shown(picture, since: since)
        case .saveCode(let picture): SaveImageForm(session: self, code: picture).screen
        case .negativeResult: code.negativeResult
        case .settings: settings.overview
        case .erase: settings.erase
        }
    }

    /// Enter, and so a key pressed once too often, cancels.
    func confirmation(
        _ title: Phrase, _ blocks: [Block], confirm label: Phrase, tone: Tone = .calm,
        run: @escaping @MainActor () -> Void
    ) -> Screen {
        let buttons = [Action(primary: CommonWords.cancel, run: goBack), Action("c", label, tone: tone, run: run)]
        return Screen(title, blocks: blocks, buttons: buttons, back: goBack)
    }
}
