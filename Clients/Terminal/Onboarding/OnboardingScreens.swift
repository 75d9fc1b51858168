import CercaDaemonAPI
import CercaText

enum OnboardingStep: Int, CaseIterable {
    case aim, privacy, method, bluetooth, warnings, authority, consent, done
}

@MainActor
struct OnboardingScreens {
    private typealias Words = OnboardingWords

    let session: Session
    let status: DaemonStatus

    func screen(_ step: OnboardingStep) -> Screen {
        var screen: Screen
        switch step {
        case .aim: screen = lesson(step, Words.aim, figure: Figures.name)
        case .privacy: screen = lesson(step, Words.privacy, figure: Figures.padlock)
        case .method: screen = lesson(step, Words.method, figure: Figures.exchange)
        case .bluetooth:
            screen = lesson(step, Words.bluetooth, figure: Figures.radio)
            if let problem = status.radio.problem { screen.blocks.append(.note(Note(problem, tone: .warning))) }
        case .warnings: screen = lesson(step, Words.warnings, figure: Figures.warning)
        case .authority: screen = status.authority == nil || session.drafts.changesAuthority ? joinForm : joined
        case .consent: screen = consent
        case .done: screen = done
        }
        screen.blocks.insert(.progress(step: step.rawValue + 1, of: OnboardingStep.allCases.count), at: 0)
        if step != .done, let earlier = OnboardingStep(rawValue: step.rawValue - 1) {
            screen.back = { (session.onboarding, session.drafts.changesAuthority) = (earlier, false) }
        }
        return screen
    }

    private func proceed(from step: OnboardingStep) -> Action {
        Action(primary: CommonWords.proceed) { session.onboarding = OnboardingStep(rawValue: step.rawValue + 1) }
    }

    private func lesson(_ step: OnboardingStep, _ lesson: Words.Lesson, figure: [String]) -> Screen {
        let blocks = [.figure(figure), .heading(lesson.heading)] + lesson.paragraphs.map(Block.text)
        return Screen(lesson.title, blocks: blocks, buttons: [proceed(from: step)])
    }

    private var joinForm: Screen {
        let url = Field.Kind.text(session.drafts.authorityURL) { session.drafts.authorityURL = $0 }
        let fingerprint = Field.Kind.text(session.drafts.fingerprint) { session.drafts.fingerprint = $0 }
        let blocks: [Block] = [
            .field(Field(label: SettingsWords.address, hint: JoiningWords.addressHint, kind: url)),
            .field(Field(label: SettingsWords.fingerprint, hint: JoiningWords.fingerprintHint, kind: fingerprint)),
        ]
        return Screen(SettingsWords.authority, blocks: blocks, buttons: [Action(primary: JoiningWords.join, run: join)])
    }

    private func join() {
        let (url, fingerprint) = (session.drafts.authorityURL.trimmed, session.drafts.fingerprint.trimmed)
        guard !url.isEmpty, !fingerprint.isEmpty else { return session.tell(Note(.danger, JoiningWords.bothNeeded)) }
        // People copy addresses from posters, which leave the scheme out.
        let request = JoinRequest(url: url.contains("://") ? url : "https://" + url, fingerprint: fingerprint)
        session.call(JoiningWords.joining) {
            try await $0.join(request)
        } then: { _ in
            session.drafts.changesAuthority = false
        }
    }

    private var joined: Screen {
        let blocks: [Block] = [.heading(JoiningWords.joined), .text(JoiningWords.role), status.authorityFacts]
        let change = Action("c", JoiningWords.chooseAnother) { session.drafts.changesAuthority = true }
        return Screen(
            SettingsWords.authority, id: "joined", blocks: blocks, buttons: [proceed(from: .authority), change])
    }

    /// No button has the focus, so that nobody agrees by holding Enter down.
    private var consent: Screen {
        let agree = Action("a", JoiningWords.agree, tone: .good) {
            session.call(ContactsWords.turningOn) { try await $0.setConsent(true) }
        }
        let blocks: [Block] = [
            .heading(JoiningWords.ifYouAgree), .bullets(JoiningWords.terms), .text(JoiningWords.rights),
        ]
        let decline = Action("n", JoiningWords.notNow, run: session.end)
        return Screen(JoiningWords.consent, blocks: blocks, buttons: [agree, decline])
    }

    private var done: Screen {
        let start = Action(primary: JoiningWords.start) { session.onboarding = nil }
        let blocks = [status.banner, .heading(JoiningWords.thanks), .text(JoiningWords.nothingMore)]
        return Screen(JoiningWords.ready, blocks: blocks, buttons: [start])
    }
}
