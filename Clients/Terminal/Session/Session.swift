import CercaDaemonAPI
import CercaText

/// One person's visit: what the daemon last said, where they are, and what they are waiting for.
@MainActor
final class Session: ScreenSource {
    enum Link {
        case connecting
        /// The socket is there, but nothing comes of it.
        case silent
        case down
        case up(DaemonStatus)
    }

    struct Wait {
        let label: Phrase
        var isLong = false
    }

    let folder: String
    let environment: [String: String]
    private(set) var language: Language
    private(set) var hasEnded = false
    var onChange: () -> Void = {}

    var link = Link.connecting
    var listener: Task<Void, Never>?
    var waits: [Wait] = []
    private(set) var notice: Notice?
    private var noticeCount = 0

    private(set) var pages: [Page] = []
    var onboarding: OnboardingStep? { didSet { if onboarding != oldValue { notice = nil } } }
    var drafts = Drafts()
    var openQuestion: Character?
    /// So that a warning is not shown again while the daemon is still being told that it was seen.
    var seenExposures: Set<UTCDay> = []

    init(folder: String, language: Language, environment: [String: String]) {
        self.folder = folder
        self.language = language
        self.environment = environment
    }

    var status: DaemonStatus? {
        if case .up(let status) = link { status } else { nil }
    }

    func switchLanguage() {
        let all = Language.allCases
        language = all.drop { $0 != language }.dropFirst().first ?? all[0]
        // The daemon's words are in the language that they were asked for.
        notice = nil
        if listener != nil { connect() }
    }

    func end() {
        hasEnded = true
        listener?.cancel()
    }

    func go(to pages: [Page]) {
        self.pages = pages
        notice = nil
    }

    func open(_ page: Page) { go(to: pages + [page]) }

    func goBack() { go(to: pages.dropLast()) }

    func tell(_ note: Note?) {
        noticeCount += 1
        notice = note.map { Notice(serial: noticeCount, note: $0) }
    }

    func receive(_ new: DaemonStatus) {
        let old = status
        link = .up(new)
        if new.authority == nil || !new.consent {
            if old?.consent == true, !new.consent { (drafts, seenExposures, onboarding) = (Drafts(), [], nil) }
            if onboarding == nil || onboarding == .done { onboarding = .aim }
            pages = []
        } else if onboarding != nil {
            onboarding = .done
        } else if let old, old.state != .infected, new.state == .infected {
            // The report may have been this user's, a retry of it, or the health console's.
            (drafts.code, drafts.onset) = ("", nil)
            go(to: [.thanks])
        } else if old?.state == .infected, new.state != .infected {
            go(to: [])
        } else if old?.keyRenewal != nil, new.keyRenewal == nil, pages.first == .patientCode, pages.count > 1 {
            // The code on the screen is of a key that the device no longer uses.
            go(to: [.patientCode])
        }
    }
}
