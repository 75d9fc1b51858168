import CercaHTTPClient
import CercaText

/// Shows the daemon's screens, or those of a service, which need no daemon.
@MainActor
final class Launcher: ScreenSource {
    let session: Session
    private(set) var service: ServiceSession?

    init(_ session: Session) {
        self.session = session
    }

    var language: Language { session.language }
    var hasEnded: Bool { session.hasEnded }

    var onChange: () -> Void {
        get { session.onChange }
        set { session.onChange = newValue }
    }

    var screen: Screen {
        if var screen = service?.screen {
            if isWarningDue, !screen.blocks.isEmpty {
                screen.blocks.insert(.note(Note(.warning, ServiceWords.exposureWaits)), at: 0)
            }
            return screen
        }
        var screen = session.screen
        if isAtStart, !screen.blocks.isEmpty {
            if session.status == nil { screen.blocks.append(.text(ServiceWords.needNoDaemon)) }
            screen.buttons += Service.allCases.map { service in
                Action(service.key, service.title) { self.open(service) }
            }
        }
        return screen
    }

    func open(_ kind: Service, at server: ServerURL? = nil) {
        let opened = ServiceSession(kind, in: session) { [weak self] in self?.service = nil }
        service = opened
        SignInScreens(session: opened).begin(at: server)
    }

    func switchLanguage() { session.switchLanguage() }

    func end() { session.end() }

    private var isWarningDue: Bool {
        guard let status = session.status, session.onboarding == nil else { return false }
        return status.state == .exposed && !NotificationScreens(session: session, status: status).unseen.isEmpty
    }

    private var isAtStart: Bool {
        if session.status == nil || session.onboarding == .aim { return true }
        return session.onboarding == nil && session.pages.isEmpty && !isWarningDue
    }
}
