import CercaBase
import CercaCommands
import CercaDaemonAPI
import CercaHTTPClient
import CercaText
import Glibc

extension Command {
    private static let language = Option<Language?>("language", .choice, "The language. Default: the locale's.").setting
    private static let fallbackLanguage = Option(
        "fallback-language", .choice, default: Language.fallback, "The language when the locale names none of these."
    ).setting
    private static let plain = Option(
        switch: "plain", "Use lines of text and typed answers, for a screen reader. Pipes and dumb terminals get this."
    ).setting
    private static let campus = Option("campus", .text("URL"), "Open the campus service at this address.")
    private static let tracking = Option("tracking", .text("URL"), "Open the tracking service at this address.")

    package static let terminal = Command(
        "cerca-tui", "Use Cerca in a terminal.",
        details: "It is a window on cercad, which goes on tracing after it is closed. Press ? for the keys. "
            + "The campus and tracking screens need no daemon. With --json it prints the daemon's status and exits.",
        options: [
            DaemonFolder.option.spec, campus.spec, tracking.spec, language.spec, fallbackLanguage.spec, plain.spec,
        ]
    ) { invocation in
        let folder = try DaemonFolder.path(for: invocation)
        let environment = invocation.environment
        let language = try invocation[language] ?? Language(environment: environment) ?? invocation[fallbackLanguage]
        if invocation.wantsJSON {
            let status = try await DaemonClient(folder: folder, language: language.rawValue).status()
            return try invocation.finish(status, text: "")
        }
        let session = await Session(folder: folder, language: language, environment: environment)
        let launcher = await Launcher(session)
        switch (try invocation[campus], try invocation[tracking]) {
        case (nil, nil): break
        case (let address?, nil): try await launcher.open(.campus, at: ServerURL(typed: address))
        case (nil, let address?): try await launcher.open(.tracking, at: ServerURL(typed: address))
        default: throw Failure("give --campus or --tracking, not both; the other is on the home screen")
        }
        try await present(launcher, isPlain: invocation[plain])
    }

    @MainActor
    private static func present(_ launcher: Launcher, isPlain: Bool) async throws {
        let session = launcher.session
        let environment = session.environment
        let isUnicode = TextLocale.adopt(environment: environment)
        let canDraw = isatty(STDIN_FILENO) == 1 && StandardStream.output.isTerminal && environment["TERM"] != "dumb"
        session.connect()
        if !isPlain, canDraw, let fullScreen = FullScreen(launcher, isUnicode: isUnicode, environment: environment) {
            try await fullScreen.run()
        } else {
            try await LineMode(launcher, isUnicode: isUnicode).run()
        }
    }
}
