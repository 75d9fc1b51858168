import CercaBase
import CercaCommands
import Testing

struct CommandTests {
    private static let size = Option("batch-size", .integer(1...99), default: 1, "How many.").setting
    private static let day = Option(required: "day", .day, "Which day.")
    private static let program = Command(
        "tool", "Does things.",
        subcommands: [
            Command("show", "Shows it.", options: [size.spec, day.spec], operands: .one("FILE")) {
                try $0.finish(["size": $0[size]], text: "\((try? $0[size]) ?? 0) \($0.operands[0])")
            }
        ])

    private func run(_ line: String, _ environment: [String: String] = [:]) async -> (Int32, String, String) {
        let (output, messages) = (Locked(""), Locked(""))
        let console = Console(
            output: { text in output.withLock { $0 += text } }, message: { text in messages.withLock { $0 += text } })
        let words = line.split(separator: " ").map(String.init)
        return (
            await Self.program.run(words, environment: environment, console: console), output.current, messages.current
        )
    }

    @Test func `flags beat variables, which beat the file, which beats the default`() async throws {
        let folder = try TemporaryFolder()
        let file = folder.path("cerca.env")
        try File.write(Array("\u{FEFF}# note\r\nCERCA_BATCH_SIZE=\"2\"\r\nCERCA_BATCH_SISE=9\r\n".utf8), to: file)
        let line = "show --day 2026-01-01 a"
        #expect(await run(line) == (0, "1 a", ""))
        #expect(await run(line + " --config \(file)").1 == "2 a")
        #expect(await run(line, ["CERCA_CONFIG": file]).2.contains("did you mean CERCA_BATCH_SIZE?"))
        #expect(await run(line + " --config \(file)", ["CERCA_BATCH_SIZE": "3"]).1 == "3 a")
        #expect(await run(line + " --batch-size=4", ["CERCA_BATCH_SIZE": "3"]).1 == "4 a")
        #expect(await run(line + " --json").1.contains(#""size" : 1"#))
        #expect(await run("show --day 2026-01-01 -- --help").1 == "1 --help")
    }

    @Test(arguments: [
        ("shw", 2, "did you mean show?"), ("show a", 2, "--day YYYY-MM-DD is required"), ("", 2, "Commands:"),
        ("show --day 2026-01-01", 2, "FILE is required"), ("show --day 2026-01-01 a b", 2, "\"b\" was not expected"),
        ("show --dya 1", 2, "did you mean --day?"), ("show a --day", 2, "needs a value"),
        ("show a --day 2026-02-30", 1, "--day: it must be a real date"),
        ("show a --day \u{1B}[2J", 1, #"\u{1b}[2J"#),
    ])
    func `misuse exits 2 and a bad value 1, naming the cause`(line: String, status: Int32, message: String) async {
        let result = await run(line)
        #expect(result.0 == status && result.1.isEmpty && result.2.contains(message), "\(result)")
    }

    @Test func `a bad setting names where it came from`() async {
        let result = await run("show --day 2026-01-01 a", ["CERCA_BATCH_SIZE": "100"])
        #expect(result.2 == #"tool show: CERCA_BATCH_SIZE: it must be a whole number from 1 to 99, not "100""#)
    }

    @Test func `help and version go to standard output`() async {
        #expect(await run("show --help").1.contains("How many. Default: 1. [CERCA_BATCH_SIZE]"))
        #expect(await run("--version") == (0, "tool \(cercaVersion)", ""))
    }
}
