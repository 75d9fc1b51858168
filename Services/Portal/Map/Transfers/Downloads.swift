import CercaBase
import CercaCryptography
import CercaHTTPClient
import CercaHTTPTypes
import CercaStorage

/// Fetches the operator's case files on a schedule, and imports them as one release.
struct Downloads: Sendable {
    private static let redirectLimit = 5
    /// After a failure the next try comes this soon.
    private static let retry = Duration.minutes(15)

    /// What the publisher gave to recognise a file by.
    private struct Validator: Codable {
        let file: String
        let tag: String?
        let modified: String?
    }

    private enum Fetched {
        case new(path: String, Validator)
        case unchanged, missing
    }

    let log: TransferLog
    let importer: MapImporter
    let settings: MapSettings
    private let http = HTTPClient()

    init(log: TransferLog, importer: MapImporter, settings: MapSettings) {
        self.log = log
        self.importer = importer
        self.settings = settings
    }

    /// Does nothing if any replica has looked lately. A failure is recorded, and thrown for the job's log and metrics.
    func runIfDue() async throws {
        guard let (id, known) = try await claim() else { return }
        do {
            try await log.run(id, with: importer) { try await download(id, known: known, to: $0) }
        } catch is CancellationError {
            try await log.database.write { try $0.execute("DELETE FROM map_transfers WHERE id = \(id)") }
            return
        }
        let outcome = try await log.database.read { try log.find(id, in: $0) }
        // Its text may quote a row, so it stays out of the log.
        guard outcome?.state != .failed else { throw Failure("the case files were not imported; doctor says why") }
    }

    /// Changes with the settings, so that new ones take effect at once. The URLs themselves may hold tokens.
    private var origin: String {
        let parts = settings.sources.map(\.template) + [settings.counting?.rawValue, settings.dateOrder?.rawValue]
        return SHA256.hash(Array(parts.map { $0 ?? "" }.joined(separator: " ").utf8)).hex
    }

    func latest(in transaction: Transaction) throws -> Transfer? {
        try transaction.rows("SELECT * FROM map_transfers WHERE origin = \(origin) ORDER BY position DESC LIMIT 1")
            .first.map(Transfer.init)
    }

    private func claim() async throws -> (id: String, known: [Validator])? {
        try await log.database.write { transaction in
            try transaction.lock("map transfers")
            let last = try latest(in: transaction)
            if let last {
                let pause = last.state == .failed ? min(Self.retry, settings.refresh) : settings.refresh
                guard last.state != .running, last.createdAt + pause <= log.clock.now else { return nil }
                // Only the latest of the looks that came to nothing is worth showing.
                if last.report?.changed != true {
                    try transaction.execute("DELETE FROM map_transfers WHERE id = \(last.id)")
                }
            }
            let details = last?.state == .done ? last?.details ?? "[]" : "[]"
            let known = try JSON.decode([Validator].self, from: Array(details.utf8))
            let names = try settings.sources.map { try $0.address(on: log.clock.now.day).fileName }
            let files = known.isEmpty ? names : known.map(\.file)
            return (try log.add(.running, origin: origin, files: files, details: details, in: transaction), known)
        }
    }

    /// Nil when the publisher has nothing new. Dated files are all taken from the newest day that has them all.
    private func download(_ id: String, known: [Validator], to spool: Spool) async throws -> ImportRequest? {
        let isDated = settings.sources.contains(where: \.isDated)
        for age in 0...(isDated ? CaseSource.daysBack : 0) {
            let addresses = try settings.sources.map { try $0.address(on: log.clock.now.day.advanced(by: -age)) }
            guard var results = try await fetch(addresses, known: known, to: spool) else { continue }
            if results.isEmpty { return nil }
            if results.count < addresses.count { results = try await fetch(addresses, known: [], to: spool) ?? [] }
            let validators = results.map(\.validator)
            let (files, details) = try (JSON.encode(validators.map(\.file)), JSON.encode(validators).text)
            try await log.database.write {
                try $0.execute("UPDATE map_transfers SET files = \(files), details = \(details) WHERE id = \(id)")
            }
            var request = ImportRequest(.cases, paths: results.map(\.path))
            (request.counting, request.table.dateOrder) = (settings.counting, settings.dateOrder)
            request.refusesOlder = true
            return request
        }
        let when = isDated ? " for any of the last \(CaseSource.daysBack + 1) days" : ""
        throw Failure("the publisher has no such file\(when); check --map-cases-url")
    }

    /// The files that have changed, or nil if any is missing.
    private func fetch(
        _ addresses: [WebAddress], known: [Validator], to spool: Spool
    ) async throws -> [(path: String, validator: Validator)]? {
        var results: [(path: String, validator: Validator)] = []
        let room = Locked(MapLimits.transfer)
        for (number, address) in addresses.enumerated() {
            let validator = known.dropFirst(number).first.flatMap { $0.file == address.fileName ? $0 : nil }
            switch try await fetch(address, number: number, unless: validator, to: spool, room: room) {
            case .new(let path, let validator): results.append((path, validator))
            case .unchanged: continue
            case .missing: return nil
            }
        }
        return results
    }

    private func fetch(
        _ first: WebAddress, number: Int, unless known: Validator?, to spool: Spool, room: Locked<Int>
    ) async throws -> Fetched {
        var address = first
        for _ in 0...Self.redirectLimit {
            let path = try spool.create(first.fileName, number: number)
            var request = HTTPClient.Request(address.origin, address.path)
            (request.headers["If-None-Match"], request.headers["If-Modified-Since"]) = (known?.tag, known?.modified)
            request.timeout = .hours(1)
            request.onBody = { bytes throws(Failure) in
                room.withLock { $0 -= bytes.count }
                guard room.current >= 0 else {
                    throw Failure("the files pass the limit of \(MapLimits.transfer.grouped) bytes; use zipped ones")
                }
                try spool.append(bytes, to: path)
            }
            let reply = try await http.send(request)
            switch (reply.status.code, reply.headers["Location"]) {
            case (200, _):
                let headers = reply.headers
                return .new(
                    path: path,
                    Validator(file: first.fileName, tag: headers["ETag"], modified: headers["Last-Modified"]))
            case (304, _): return .unchanged
            case (404, _), (410, _): return .missing
            case (300..<400, let location?): address = try address.following(location)
            default: throw Failure("\(address.origin) answered with status \(reply.status.code)")
            }
        }
        throw Failure("\(first.origin) redirects more than \(Self.redirectLimit) times; give the final URL")
    }
}
