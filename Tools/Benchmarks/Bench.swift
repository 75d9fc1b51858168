import CercaCommands

extension Command {
    package static let bench = Command(
        "cerca-bench", "Measure how fast Cerca is on this machine.",
        subcommands: [
            MatchingBenchmark.command, CaseImportBenchmark.command, CampusBenchmark.command, TrackingBenchmark.command,
        ])
}
