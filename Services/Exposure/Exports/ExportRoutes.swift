import CercaBase
import CercaExposureAPI
import CercaHTTPServer
import CercaHTTPTypes
import CercaServiceHost
import CercaStorage

/// `/exports/index.txt` and the files that it lists.
struct ExportRoutes: Sendable {
    private let exports: Exports
    private let files = ResponseCache<ExportName>()
    /// Keyed by the second, so that the store is asked once a second at most.
    private let indexes = ResponseCache<Instant>()
    /// The last paths that a standby was known to hold. While none is added, the index needs no standby.
    private let confirmed = Locked<Set<String>>([])

    init(_ exports: Exports) {
        self.exports = exports
    }

    var routes: Routes {
        var routes = Routes()
        routes.get("exports/index.txt", as: .anyone) { request in try await answer(request, with: index) }
        routes.get("exports/:file", as: .anyone) { request in
            try await answer(request) { try await file(named: request.parameter("file"), at: $0) }
        }
        return routes
    }

    private func answer(_ request: Request, with find: (Instant) async throws -> Response?) async throws -> Response {
        try await unavailableOnDatabaseFailure(logger: exports.context.logger) {
            try await find(exports.context.clock.now.roundedDown(to: .seconds(1)))?.unlessUnchanged(since: request)
                ?? .text("There is no such file, or it is past its retention period", status: .notFound)
        }
    }

    private func index(at now: Instant) async throws -> Response? {
        let isCurrent: (Instant) -> Bool = { $0 >= now }
        return try await indexes.response(for: now, keeping: isCurrent) {
            try await exports.exportIfDue()
            let served = exports.served(at: now)
            let query: SQL =
                "SELECT path FROM export_files WHERE window_end BETWEEN \(served.lowerBound) AND \(served.upperBound)"
            var paths = try await exports.context.database.read { try $0.values(query, as: String.self) }
            if !confirmed.current.isSuperset(of: paths) {
                paths = try await exports.context.database.readConfirmed { try $0.values(query, as: String.self) }
                confirmed.withLock { $0 = Set(paths) }
            }
            return Response.cacheable(
                Array(paths.sorted().joined(separator: "\n").utf8), type: "text/plain", seconds: 60)
        }
    }

    private func file(named text: String, at now: Instant) async throws -> Response? {
        let served = exports.served(at: now)
        // Another replica's clock may have listed a file that is not yet due by this one's.
        let isServed: (ExportName) -> Bool = { $0.end.map { $0 >= served.lowerBound } ?? false }
        guard let name = ExportName("exports/" + text), isServed(name) else { return nil }
        return try await files.response(for: name, keeping: isServed) {
            let database = exports.context.database
            let row: SQL = "FROM export_files WHERE path = \(name.path)"
            // A guessed name must not cost a commit.
            if try await database.read({ try $0.rows("SELECT 1 \(row)").isEmpty }) { return nil }
            let bodies = try await database.readConfirmed { try $0.values("SELECT body \(row)", as: [UInt8].self) }
            return bodies.first.map { Response.cacheable($0, type: "application/zip", seconds: 86_400) }
        }
    }
}
