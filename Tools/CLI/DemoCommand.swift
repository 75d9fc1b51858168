import CercaBase
import CercaCommands
import CercaDemo

enum DemoCommand {
    static let command = Command(
        "demo", "Show the whole story with three devices.",
        details: "The devices and the service are real, and talk over HTTP. The people, radio and clock are simulated.",
        options: [protocolFlag.spec]
    ) { invocation in
        let story = try await Story(on: SystemClock().now.day, using: invocation[protocolFlag])
        try invocation.finish(story, text: story.text)
    }
}
