import CercaBase
import CercaCommands
import CercaDemo

enum DemoCommand {
    private static let interactive = Option(
        switch: "interactive", "Run three daemons on a virtual air, to use with cerca-tui, and take commands.")

    static let command = Command(
        "demo", "Show the whole story with three devices.",
        details: "The devices and the service are real, and talk over HTTP. The people, radio and clock are simulated.",
        options: [interactive.spec, protocolFlag.spec]
    ) { invocation in
        if try invocation[interactive] {
            guard !invocation.wantsJSON else { throw UsageError("--interactive has no JSON form") }
            return try await Town(using: invocation[protocolFlag]).converse()
        }
        let story = try await Story(on: SystemClock().now.day, using: invocation[protocolFlag])
        try invocation.finish(story, text: story.text)
    }
}
