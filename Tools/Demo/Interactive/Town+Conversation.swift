import CercaCommands
import CercaDaemon
import CercaStage
import CercaText
import ExposureKit

extension Town {
    private enum Input {
        case line(String)
        case second
    }

    /// Takes commands from standard input until `quit`, its end or a signal. Meanwhile the clock runs at its usual pace.
    package func converse() async throws {
        let (inputs, feed) = AsyncStream.makeStream(of: Input.self)
        let termination = TerminationSignals()
        let sources = [
            Task {
                _ = await onOwnThread { while let line = readLine() { feed.yield(.line(line)) } }
                feed.finish()
            },
            Task { while (try? await Task.sleep(for: .seconds(1))) != nil { feed.yield(.second) } },
        ]
        defer { for source in sources { source.cancel() } }
        try StandardStream.output.write(guide + "\n\n> ")
        try await withThrowingTaskGroup { group in
            group.addTask { try await self.answer(inputs) }
            group.addTask { await termination.wait() }
            try await group.next()
            group.cancelAll()
        }
        await close()
    }

    private func answer(_ inputs: AsyncStream<Input>) async throws {
        for await input in inputs where !Task.isCancelled {
            var reply = ""
            switch input {
            case .second: await wait(.seconds(1))
            case .line(let line):
                if ["quit", "exit"].contains(line.trimmed.lowercased()) { return }
                do { reply = try await perform(line) } catch { reply = "Not done: \(error)" }
            }
            let news = notices.withLock { notices in
                defer { notices = [] }
                return notices.map { "On \($0)'s desktop: \($1.title[.english]). \($1.body[.english])" }
            }
            let lines = (news + [reply]).filter { !$0.isEmpty }.map { $0 + "\n" }
            if case .second = input, lines.isEmpty { continue }
            try StandardStream.output.write(lines.joined() + "> ")
        }
    }

    private var guide: String {
        let client = Sibling.path(of: "cerca-tui")
        let commands = residents.map { ["  \($0.name):", "\(client.shellWord) --data \($0.folder.shellWord)"] }
        let published = stage.kind == .gaen ? "6h" : "3h"
        return """
            Three invented people. Their daemons and the service are real; the air and the clock are not.
            The authority is at \(stage.server.url), with the fingerprint
            \(stage.fingerprint)

            Open each person's client in a terminal of its own:
            \(TextTable.render(commands))

            From a meeting to a warning:
              1. Type here: near ana beto
              2. Type here: wait 30m
              3. Type here: apart
              4. Type here: code
              5. In Ana's client, press 3, Enter and Enter. Type the code, and press Enter and Enter.
              6. Type here: wait \(published)
              7. Beto's client warns him. Carla's does not.

            Commands:
            \(Self.help)
            """
    }
}

extension String {
    fileprivate var shellWord: String {
        allSatisfy { $0.isLetter || $0.isNumber || "/._-".contains($0) } ? self : "'\(replacing("'", with: #"'\''"#))'"
    }
}
