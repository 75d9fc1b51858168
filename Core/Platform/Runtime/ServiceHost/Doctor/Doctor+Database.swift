import CercaAccounts
import CercaBase
import CercaCommands
import CercaOutbox
import CercaStorage

extension Doctor {
    /// It only reads, since a write would wait for as long as a synchronous standby is missing.
    func examineDatabase() async -> (findings: [Finding], canWrite: Bool) {
        let findings = await attempt("store") {
            guard let url = location.url else { return [] }
            let hasSeveralHosts = url.split(separator: "@").last?.contains(",") == true
            do {
                return try await location.database(AccountsService.name).read { transaction in
                    let server = try PostgresServer(transaction)
                    return try [server.durability, server.standby(hasSeveralHosts: hasSeveralHosts)]
                        + server.hazards + [examineClock(against: transaction)]
                }
            } catch {
                throw Failure("\(error); see that PostgreSQL runs, and check --database-url")
            }
        }
        let isBlocked = findings.contains {
            !$0.isHealthy && ($0.subject == "store" || $0.detail == PostgresServer.missingStandby)
        }
        return (findings, !isBlocked)
    }

    /// It makes nothing, so a mistyped folder stays missing.
    func hasStore(_ name: String) async throws -> Bool {
        guard location.url != nil else { return File.exists(location.describe(name)) }
        return try await location.database(AccountsService.name).read {
            try !$0.rows("SELECT 1 FROM pg_tables WHERE schemaname = \(name) AND tablename = 'schema_migrations'")
                .isEmpty
        }
    }

    func examineDemoData(in accounts: Accounts) async throws -> [Finding] {
        guard let address = MailAddress(Self.demoAdministrator), try await accounts.account(address) != nil else {
            return []
        }
        let detail =
            "this store has the demonstration's accounts and invented data; for real use, start on an empty one"
        // On a developer's machine that is what it is for.
        return [Finding("demo data", isHealthy: try invocation[Host.publicURL] == nil, detail)]
    }

    private func examineClock(against transaction: Transaction) throws -> Finding {
        let reference = try transaction.value(
            "SELECT CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)", as: Instant.self)
        return try Finding(
            "clock", clock: clock.now, against: reference, of: "PostgreSQL",
            tolerance: invocation[Host.clockTolerance] ?? .minutes(1))
    }
}

/// The settings of a PostgreSQL server that decide whether a success reply can be trusted.
private struct PostgresServer {
    static let missingStandby =
        "no synchronous standby is connected, so every write waits; start one, or on a single server empty "
        + "synchronous_standby_names. The stores were not examined"

    private var settings: [String: String] = [:]
    private let standbys: Int
    private let hasSynchronousStandby: Bool
    private let connections: Int

    init(_ transaction: Transaction) throws {
        for row in try transaction.rows("SELECT name, setting FROM pg_settings WHERE setting IS NOT NULL") {
            settings[try row.get("name")] = try row.get("setting", as: String.self)
        }
        // Without pg_read_all_stats a standby is listed, but its state is null.
        let states = try transaction.values(
            "SELECT coalesce(sync_state, 'hidden') FROM pg_stat_replication", as: String.self)
        standbys = states.count
        hasSynchronousStandby = states.contains { $0 != "async" }
        connections = try transaction.value("SELECT count(*) FROM pg_stat_activity WHERE datid IS NOT NULL")
    }

    /// Each connection turns synchronous_commit on for itself.
    var durability: Finding {
        let off = ["fsync", "full_page_writes"].filter { settings[$0] == "off" }
        guard !off.isEmpty else { return .good("durability", "PostgreSQL has each commit on disk before it answers") }
        let names = off.joined(separator: " and ")
        return .bad("durability", "a crash can lose what was acknowledged; turn \(names) on in PostgreSQL")
    }

    var hazards: [Finding] {
        var findings: [Finding] = []
        let logsStatements =
            ["mod", "all"].contains(settings["log_statement"]) || settings["log_min_duration_statement"] != "-1"
        if logsStatements, settings["log_parameter_max_length"] != "0" {
            let detail = "it would hold keys, positions and messages; set log_parameter_max_length = 0"
            findings.append(.bad("PostgreSQL's log", detail))
        }
        if let limit = settings["max_connections"].flatMap({ Int($0) }), connections * 10 >= limit * 9 {
            let advice = "raise max_connections, or lower --database-connections"
            findings.append(.bad("connections", "\(connections) of PostgreSQL's \(limit) are in use; \(advice)"))
        }
        return findings
    }

    func standby(hasSeveralHosts: Bool) -> Finding {
        let isAskedFor = settings["synchronous_standby_names"]?.isEmpty == false
        if isAskedFor, !hasSynchronousStandby { return .bad("standby", Self.missingStandby) }
        if isAskedFor {
            return .good("standby", "commits wait for a standby; \(standbys) connected")
        }
        guard hasSeveralHosts else {
            return .good("standby", "commits wait for none, so losing this disk loses what came since the last copy")
        }
        let advice = "turn on Patroni's synchronous_mode_strict"
        return .bad("standby", "commits wait for none, so a failover can lose what was acknowledged; \(advice)")
    }
}
