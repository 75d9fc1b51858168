import CercaBase
import CercaStorage

/// An import that the service runs by itself: of an upload, or of a scheduled download.
package struct Transfer: Encodable, Sendable {
    package enum State: String, Encodable, Sendable {
        case receiving, waiting, running, done, failed
    }

    package let id: String
    package let isDownload: Bool
    package let state: State
    package let createdAt: Instant
    package let files: [String]
    package let report: ImportReport?
    package let failure: String?
    /// An upload's form, or what the publisher said would tell a download's release from the next.
    let details: String

    private enum CodingKeys: CodingKey {
        case id, state, createdAt, files, report, failure
    }

    init(_ row: Row) throws {
        id = try row.get("id")
        isDownload = try row.get("origin", as: String.self) != TransferLog.uploadOrigin
        state = State(rawValue: try row.get("state")) ?? .failed
        createdAt = try row.get("created_at")
        files = try JSON.decode([String].self, from: row.get("files"))
        report = try row.get("report", as: [UInt8]?.self).map { try JSON.decode(ImportReport.self, from: $0) }
        failure = try row.get("failure")
        details = try row.get("details")
    }
}
