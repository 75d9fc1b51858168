import CercaBase
import CercaCommands
import CercaServiceHost
import CercaStorage

/// How much of each kind of thing the service holds.
package struct Holdings: Encodable, Sendable {
    package let unusedCodes: Int
    package let pendingTests: Int
    package let waitingKeys: Int
    package let publishedKeys: Int
    package let batches: Int
    package let exportFiles: Int
    /// Addresses, as keyed hashes, that sent a wrong code in the last hour.
    package let guessers: Int

    static let command = Command("status", "Count what the store holds.", options: StoreLocation.options) {
        invocation in
        let holdings = try await ExposureService.open(invocation).holdings()
        try invocation.finish(holdings, text: holdings.text)
    }

    package var text: String {
        let counts = [
            ("Unused codes, as keyed hashes", unusedCodes), ("Pending tests, sealed", pendingTests),
            ("Keys waiting to be published", waitingKeys),
            ("Published keys, with any padding", publishedKeys), ("Signed DP-3T batches, empty ones too", batches),
            ("Signed GAEN export files", exportFiles),
            ("Addresses that guessed wrong, as keyed hashes", guessers),
        ]
        return TextTable.render(counts.map { [$0, $1.grouped] }, labelColumns: 1)
    }
}

extension ExposureService {
    package func holdings() async throws -> Holdings {
        let now = context.clock.now
        return try await context.database.read { transaction in
            try Holdings(
                unusedCodes: transaction.value("SELECT count(*) FROM codes WHERE expires_at > \(now)"),
                pendingTests: transaction.value("SELECT count(*) FROM pending_tests"),
                waitingKeys: transaction.value(
                    "SELECT (SELECT count(*) FROM pending_keys) + (SELECT count(*) FROM waiting_export_keys)"),
                publishedKeys: transaction.value(
                    """
                    SELECT CAST(coalesce(sum(key_count), 0) AS BIGINT)
                    FROM (SELECT key_count FROM batches UNION ALL SELECT key_count FROM export_files) AS files
                    """),
                batches: transaction.value("SELECT count(*) FROM batches"),
                exportFiles: transaction.value("SELECT count(*) FROM export_files"),
                guessers: transaction.value("SELECT count(*) FROM failure_counts WHERE expires_at > \(now)"))
        }
    }
}
