import CercaDaemonAPI
import CercaQRWriter
import CercaText

@testable import CercaTerminal

/// A session in a window, with a status put into it and no terminal.
@MainActor
final class TerminalScene {
    let session: Session
    var window: Window

    init(
        _ status: DaemonStatus = .working, at pages: [Page] = [], in language: Language = .english,
        size: Size = Size(width: 80, height: 24), abilities: Abilities = Abilities()
    ) {
        session = Session(folder: "/home/ana/.local/share/cerca", language: language, environment: [:])
        window = Window(size: size, abilities: abilities)
        session.receive(status)
        session.go(to: pages)
    }

    var frame: Frame { window.frame(of: session.screen, in: session.language) }
    var text: String { frame.canvas.rows.map(\.text).joined(separator: "\n") }

    func send(_ inputs: Input...) {
        for input in inputs { window.handle(input, for: session) }
    }

    func type(_ text: String) {
        for character in text { send(.character(character)) }
    }

    /// Every screen, in each state that changes its shape.
    static func all(in language: Language) throws -> [TerminalScene] {
        let code = try QRCode.patient
        let pages: [Page] = [
            .contacts, .notifications, .report, .reportNotice, .reportCode, .thanks, .tracingEnded, .getWell,
            .startAgain, .patientCode, .negativeResult, .shownCode(code, since: .today), .saveCode(code), .settings,
            .erase,
        ]
        let statuses = [DaemonStatus.working, .switchedOff, .exposed(isNew: false), .infected, .waiting, .gaen]
        var scenes = statuses.flatMap { status in
            ([[]] + pages.map { [$0] }).map { TerminalScene(status, at: $0, in: language) }
        }
        func add(_ status: DaemonStatus, at pages: [Page] = [], _ prepare: (Session) -> Void = { _ in }) {
            scenes.append(TerminalScene(status, at: pages, in: language))
            if let scene = scenes.last { prepare(scene.session) }
        }
        add(.exposed(isNew: true))
        add(.exposed(isNew: true), at: [.reportCode]) { $0.tell(Note(.danger, ReportFormWords.wrongLength(3))) }
        for key in "abc" { add(.switchedOff, at: [.contacts]) { $0.openQuestion = key } }
        for link in [Session.Link.connecting, .silent, .down] { add(.working) { $0.link = link } }
        for step in OnboardingStep.allCases {
            for status in [DaemonStatus(now: UTCDay.today.start), .working] { add(status) { $0.onboarding = step } }
        }
        return scenes
    }
}

extension UTCDay {
    fileprivate static let today = UTCDay(number: 20_726)
}

extension QRCode {
    /// With a long host, and a key that has many characters to escape.
    static var patient: QRCode {
        get throws {
            let key = "a%2Fb%2Bc%2Fd%2B" + String(repeating: "kQ", count: 17) + "x%3D"
            return try QRCode(
                "https://notificaciones.salud.example.org/admin/console/newrecord?key=\(key)&dateKey=1790726400000"
                    + "&uuid=3F2504E0-4F89-41D3-9A0C-0305E82C3301")
        }
    }
}

extension DaemonStatus {
    private static func joined(_ protocol: String = "dp3t", _ change: (inout DaemonStatus) -> Void) -> DaemonStatus {
        var status = DaemonStatus(now: UTCDay.today.start + .hours(12))
        status.authority = Authority(
            name: "Secretaría de Salud", url: "https://cerca.example.org",
            fingerprint: String(repeating: "0123abcd", count: 8), protocol: `protocol`,
            adviceURL: "https://salud.example.org/recomendaciones")
        (status.consent, status.tracing, status.active, status.lastSync) = (true, true, true, status.now)
        (status.sightings, status.contacts, status.radio.nearby) = (123_456, 1234, 12)
        change(&status)
        return status
    }

    static let working = joined { _ in }
    static let gaen = joined("gaen") { _ in }
    static let waiting = joined { ($0.reportPending, $0.keyRenewal) = (true, $0.now + .days(14)) }

    static let switchedOff = joined {
        ($0.tracing, $0.active) = (false, false)
        $0.problems = [
            Trouble(.tracingOff, cause: "You turned tracing off.", remedy: "Turn it on under Contacts, or with cercad.")
        ]
    }

    static let infected = joined {
        ($0.state, $0.tracing, $0.active, $0.reportedAt, $0.reportRevisable) = (.infected, false, false, $0.now, true)
    }

    static func exposed(isNew: Bool) -> DaemonStatus {
        joined {
            $0.state = .exposed
            $0.exposures = [Exposure(day: UTCDay.today.advanced(by: -3), daysAgo: 3, isNew: isNew)]
        }
    }
}
