import CercaBase
import CercaCommands

/// Concurrent load for ThreadSanitizer to watch. Each load checks its results, and prints how much it did.
@main
enum Main {
    private static let rounds = Option("rounds", .integer(1...10_000), default: 1, "How often to run the load.")
    private static let url = Option("database-url", .text("URL"), "Use this empty PostgreSQL database, not SQLite.")

    static func main() async {
        await Command(
            "cerca-races", "Load the server and the store.",
            subcommands: [
                load("server", "Requests, event streams and a stop under load.") { _, tally in
                    try await ServerLoad(tally: tally).run()
                },
                load("store", "Writes, reads and notifications from two replicas.") { place, tally in
                    try await StoreLoad(place, tally: tally).run()
                },
                load("live", "Live events, from the store's commits to the server's streams.") { place, tally in
                    try await LiveLoad(place, tally: tally).run()
                },
                load("planted-in-server", "A race between handlers.") { _, _ in try await PlantedRace().runInServer() },
                load("planted-in-store", "A race between transactions.") { place, _ in
                    try await PlantedRace().run(in: place.open())
                },
            ]
        ).main()
    }

    private static func load(
        _ name: String, _ summary: String, _ round: @escaping @Sendable (StorePlace, Tally) async throws -> Void
    ) -> Command {
        Command(name, summary, options: [rounds.spec, url.spec]) { invocation in
            let tally = Tally()
            for _ in 0..<(try invocation[rounds]) { try await round(StorePlace(url: invocation[url]), tally) }
            try invocation.finish(tally.counts.current, text: "\(tally.counts.current)")
        }
    }
}
