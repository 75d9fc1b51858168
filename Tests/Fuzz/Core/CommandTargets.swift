import CercaBase
import CercaFuzzKit

@testable import CercaCommands

private let count = Option("count", .integer(1...100), default: 1, "")
private let metres = Option("metres", .number(0...50, name: "M"), "")
private let every = Option("every", .duration(.seconds(1) ... .days(1)), "")
private let day = Option("day", .day, "")
private let dryRun = Option(switch: "dry-run", "")

/// It has no settings, so no input can name a file for it to read.
private let withFlags = Command(
    "flags", "", options: [count.spec, metres.spec, every.spec, day.spec, dryRun.spec], operands: .one("FILE")
) { _ in }

private let withSettings = Command(
    "settings", "", options: [count.setting.spec, every.setting.spec, dryRun.setting.spec]
) { _ in }

private func invoke(_ command: Command, with words: [String]) throws {
    let invocation = try Invocation(
        Arguments(words[...], for: command), of: command, in: command, environment: [:],
        console: Console(output: { _ in }, message: { _ in }))
    require((try? invocation[count]).map((1...100).contains) == true, "a value that was taken is in its range")
}

private let folder = "Core/Platform/Runtime/Commands"

let commandTargets: [FuzzTarget] = [
    .text(
        "arguments", sources: ["\(folder)/Arguments.swift", "\(folder)/ValueKind.swift"],
        seeds: ["--count 3 --metres=1.5 --every 15m --day 2026-03-01 --dry-run a.csv", "--json=no -- --a"]
    ) { text in
        try invoke(withFlags, with: text.utf8.split(separator: UInt8(ascii: " ")).map(\.text))
    },
    FuzzTarget(
        "config-file", sources: ["\(folder)/ConfigFile.swift", "\(folder)/Invocation.swift"],
        texts: ["\u{FEFF}# note\nCERCA_COUNT=3\r\nexport CERCA_EVERY = \"2h\"\nCERCA_DRY_RUN='yes'\nCERCA_CONT=\n"]
    ) { input in
        try invoke(withSettings, with: ["--config", input.saved(as: "cerca.conf")])
    },
]
