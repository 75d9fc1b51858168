import CercaBase
import CercaCryptography
import CercaPostgresDriver
import CercaSQLiteDriver
import CercaStorage

/// An empty store, which can be opened many times, as replicas would.
struct StorePlace: Sendable {
    let folder: TemporaryFolder
    private let url: String?
    private let schema = "races_" + RandomSource.secure.bytes(8).hex

    init(url: String?) throws {
        self.url = url
        folder = try TemporaryFolder()
    }

    func open() throws -> Database {
        try url.map { .postgres(url: $0, schema: schema, connections: 4) } ?? .sqlite(path: folder.path("store.sqlite"))
    }
}
