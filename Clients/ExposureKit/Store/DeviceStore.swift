import CercaSQLiteDriver
import CercaStorage

/// The device's SQLite file, and the secret under which its keys and sightings are sealed.
package struct DeviceStore: Sendable {
    private let database: Database
    private let sealing: SealingKey
    private let tags: KeyedHash

    /// `device.sqlite` in the folder. Without a secret, one is kept beside it in `device.key`.
    init(folder: String, secret supplied: [UInt8]?) async throws(DeviceError) {
        let database: Database
        let secret: Secret<32>
        do {
            try File.createPrivateFolder(folder)
            let path = folder + "/device.sqlite"
            let bytes = try supplied ?? Self.secret(at: folder + "/device.key", mayCreate: !File.exists(path))
            guard let checked = Secret<32>(bytes) else {
                throw Failure("\(supplied == nil ? folder + "/device.key" : "the secret") must be 32 bytes")
            }
            secret = checked
            database = try .sqlite(path: path, journal: .rollback)
        } catch {
            throw .database("\(error)")
        }
        try await self.init(database, secret: secret)
    }

    /// A store that lasts as long as this value.
    package static func inMemory() async throws(DeviceError) -> DeviceStore {
        try await DeviceStore(.sqliteInMemory(), secret: Secret(random: .secure))
    }

    private init(_ database: Database, secret: Secret<32>) async throws(DeviceError) {
        self.database = database
        sealing = SealingKey(secret: secret)
        tags = KeyedHash(secret: secret, purpose: "tag")
        do {
            try await database.migrate(Self.migrations)
        } catch {
            throw .database("\(error)")
        }
        // The state is sealed, so this also finds a secret that does not fit before anything is written under it.
        // An existing store is only read, so that it opens on a full disk.
        let isNew = try await read { records in
            _ = try records.state()
            return try records.count("device_state") == 0
        }
        if isNew { try await write { try $0.update { _ in } } }
    }

    func read<Value: Sendable>(
        _ body: @escaping @Sendable (Records) throws -> Value
    ) async throws(DeviceError) -> Value {
        try await translatingErrors { try await database.read { try body(records(in: $0)) } }
    }

    @discardableResult
    func write<Value: Sendable>(
        _ body: @escaping @Sendable (Records) throws -> Value
    ) async throws(DeviceError) -> Value {
        try await translatingErrors { try await database.write { try body(records(in: $0)) } }
    }

    private func records(in transaction: Transaction) -> Records {
        Records(transaction: transaction, sealing: sealing, tags: tags)
    }

    private func translatingErrors<Value>(_ work: () async throws -> Value) async throws(DeviceError) -> Value {
        do {
            return try await work()
        } catch {
            throw DeviceError(error)
        }
    }

    private static func secret(at path: String, mayCreate: Bool) throws -> [UInt8] {
        if !File.exists(path) {
            guard mayCreate else { throw Failure("\(path) is missing; restore it, or remove the folder to start anew") }
            try File.createPrivate(RandomSource.secure.bytes(32), at: path)
        }
        return try File.read(path, limit: 32)
    }
}
