import CercaBase
import CercaCryptography
import CercaStorage

/// Keeps each dataset as one row. They are only ever replaced or read whole, so a release lands in one short
/// transaction, and a digest tells every replica whether what it holds in memory is current.
package struct MapStore: Sendable {
    package enum Part: String, CaseIterable, Sendable {
        case areas, population, cases
    }

    package struct Entry: Encodable, Hashable, Sendable {
        package let name: String
        /// The names of the files that it came from.
        package let source: String
        package let importedAt: Instant
        package let isInvented: Bool
        package let digest: String
    }

    struct Change: Sendable {
        var datasets: Datasets
        var source: String
        var isInvented = false
        /// Whether every other set of cases goes, as it is older than this one.
        var replacesAllCases = false
    }

    static let migration = Migration(
        "map datasets",
        [
            """
            CREATE TABLE map_datasets (
                name TEXT PRIMARY KEY, source TEXT NOT NULL, imported_at BIGINT NOT NULL, is_invented BOOLEAN NOT NULL,
                digest TEXT NOT NULL, content BYTEA NOT NULL)
            """
        ])

    let database: Database

    package func entries() async throws -> [Entry] {
        try await database.read(Self.entries)
    }

    /// The datasets of some parts, with the entries of all as they were at that moment.
    func load(_ parts: [Part] = Part.allCases) async throws -> (datasets: Datasets, entries: [Entry]) {
        try await database.read { transaction in
            let entries = try Self.entries(in: transaction)
            var datasets = Datasets()
            for name in entries.map(\.name) {
                let words = name.split(separator: ".").map(String.init)
                guard let part = words.first.flatMap(Part.init), parts.contains(part) else { continue }
                let content: [UInt8] = try transaction.value("SELECT content FROM map_datasets WHERE name = \(name)")
                switch part {
                case .areas:
                    let level = words.last.flatMap(AreaLevel.init) ?? .municipality
                    datasets.outlines[level] = try JSON.decode(AreaSet.self, from: content)
                case .population: datasets.population = try JSON.decode(PopulationSet.self, from: content)
                case .cases: datasets.cases.append(try JSON.decode(CaseSet.self, from: content))
                }
            }
            return (datasets, entries)
        }
    }

    /// False when nothing had to change. Real data drives out the invented, and invented data never joins the real.
    func apply(_ change: Change, at now: Instant) async throws -> Bool {
        let rows = try change.datasets.encoded().map { (name: $0, content: $1, digest: SHA256.hash($1).hex) }
        return try await database.write { transaction in
            try transaction.lock("map datasets")
            let held = try Self.entries(in: transaction)
            guard !change.isInvented || held.allSatisfy(\.isInvented) else { return false }
            let stale = held.filter { entry in
                let isOlder = change.replacesAllCases && entry.name.hasPrefix(Part.cases.rawValue)
                return entry.isInvented != change.isInvented || (isOlder && !rows.contains { $0.name == entry.name })
            }
            let kept = held.filter { !stale.contains($0) }
            let fresh = rows.filter { row in !kept.contains { $0.name == row.name && $0.digest == row.digest } }
            for name in stale.map(\.name) + fresh.map(\.name) {
                try transaction.execute("DELETE FROM map_datasets WHERE name = \(name)")
            }
            for row in fresh {
                try transaction.execute(
                    """
                    INSERT INTO map_datasets (name, source, imported_at, is_invented, digest, content)
                    VALUES (\(row.name), \(change.source), \(now), \(change.isInvented), \(row.digest), \(row.content))
                    """)
            }
            return !stale.isEmpty || !fresh.isEmpty
        }
    }

    /// Gives how many datasets went.
    package func remove(_ part: Part) async throws -> Int {
        try await database.write { transaction in
            try transaction.lock("map datasets")
            return try transaction.execute("DELETE FROM map_datasets WHERE name LIKE \(part.rawValue + "%")")
        }
    }

    private static func entries(in transaction: Transaction) throws -> [Entry] {
        try transaction.rows("SELECT name, source, imported_at, is_invented, digest FROM map_datasets ORDER BY name")
            .map {
                try Entry(
                    name: $0.get("name"), source: $0.get("source"), importedAt: $0.get("imported_at"),
                    isInvented: $0.get("is_invented"), digest: $0.get("digest"))
            }
    }
}

extension CaseSet {
    /// Its row's.
    var name: String { "cases.\(kind).\(level)" }
}

extension Datasets {
    fileprivate func encoded() throws -> [(String, [UInt8])] {
        var rows = try outlines.map { ("areas.\($0.key)", try JSON.encode($0.value)) }
        if let population { rows.append(("population", try JSON.encode(population))) }
        return try rows + cases.map { ($0.name, try JSON.encode($0)) }
    }
}
