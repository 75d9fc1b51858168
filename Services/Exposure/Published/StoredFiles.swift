import CercaBase
import CercaStorage
import DP3T

/// The published files of a store.
struct StoredFiles: PublishedSource {
    let database: Database

    func files() async throws -> [PublishedFile] {
        let held = try await database.read { transaction in
            let releases = try transaction.values("SELECT release_time FROM batches ORDER BY 1", as: Instant.self)
            let paths = try transaction.values("SELECT path FROM export_files", as: String.self)
            return releases.flatMap { PublishedFile.files(of: ReleaseTime(atOrBefore: $0)) }
                + paths.sorted().compactMap(PublishedFile.init)
        }
        // A store that a restore replaces may be older than this table.
        let lost = try? await database.read { try $0.values("SELECT release_time FROM lost_batches", as: Instant.self) }
        return held + (lost ?? []).map { .lossNotice(ReleaseTime(atOrBefore: $0)) }
    }

    /// Only what no failover can take back.
    func contents(of file: PublishedFile) async throws -> [UInt8]? {
        let batch: SQL = "FROM batches WHERE release_time = \(file.time)"
        let query: SQL =
            switch file {
            case .batch: "SELECT body \(batch)"
            case .signature(_, .protobuf): "SELECT signature \(batch)"
            case .signature(_, .json): "SELECT json_signature \(batch)"
            case .lossNotice: "SELECT notice FROM lost_batches WHERE release_time = \(file.time)"
            case .export: "SELECT body FROM export_files WHERE path = \(file.path)"
            }
        switch (try await database.readConfirmed { try $0.rows(query).first?.values.first }, file) {
        case (.bytes(let body), .batch(_, .json)): return try Batch(protobuf: body).json
        case (.bytes(let body), _): return body
        case (.text(let text), _): return Array(text.utf8)
        default: return nil
        }
    }

    func keyList() async throws -> SignedKeyList? {
        try await database.read { transaction in
            try transaction.rows("SELECT signed_list, endorsements FROM key_list").first.map { row in
                let endorsements = try row.get("endorsements", as: String.self).split(separator: " ").map(String.init)
                return SignedKeyList(text: try row.get("signed_list"), endorsements: endorsements)
            }
        }
    }
}
