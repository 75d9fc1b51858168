import CercaBase

/// The layout of a backup, which is the same for both databases.
///
///     file  = magic, version (2 bytes), frame…
///     frame = kind (1 byte), length (4), the length's complement (4), payload, SHA-256 of the file so far (32)
///
/// The frames are a manifest, the stores, and an end. A store is its heading, its tables, and an end that holds its
/// secrets. A table is its heading, its rows, and their tally. Rows are binary, and every other payload is JSON.
package enum Archive {
    enum Kind: UInt8 {
        case manifest = 1
        case store, table, rows, tally, secrets, end
    }

    package struct Manifest: Codable, Sendable {
        package let programVersion: String
        package let stores: [String]

        package init(programVersion: String, stores: [String]) {
            self.programVersion = programVersion
            self.stores = stores
        }
    }

    struct StoreHeading: Codable {
        let name: String
        /// No later than the snapshot.
        let takenAt: Instant
        let migrations: [String]
    }

    struct TableHeading: Codable {
        let name: String
        let columns: [String]
        /// The highest number that the table has ever given to a row, if it numbers them.
        let lastID: Int64?
    }

    static let magic = Array("CERCA-BACKUP\n".utf8)
    static let version = 1
    static let payloadLimit = 1 << 30
}
