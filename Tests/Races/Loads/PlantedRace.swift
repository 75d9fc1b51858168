import CercaHTTPClient
import CercaHTTPServer
import CercaStorage
import Glibc

/// A counter with no lock, which the sanitizer must report from the threads that the real loads use.
/// `@unchecked Sendable` is the planted fault.
final class PlantedRace: @unchecked Sendable {
    private var count = 0

    /// Each server has one thread, so it takes two.
    func runInServer() async throws {
        var routes = Routes()
        routes.get("count", as: .anyone) { _ in .text(String(self.increment())) }
        let servers = try (0..<2).map { _ in try HTTPServer(routes, on: .loopback()) }
        try await together(20) { index in
            try await HTTPClient().send(HTTPClient.Request(ServerURL(servers[index % 2].url), "count")).body.count
        }
    }

    func run(in database: Database) async throws {
        try await together(20) { _ in try await database.read { _ in self.increment() } }
    }

    /// Slow, so that two calls overlap.
    private func increment() -> Int {
        let before = count
        usleep(50_000)
        count = before + 1
        return before
    }
}
