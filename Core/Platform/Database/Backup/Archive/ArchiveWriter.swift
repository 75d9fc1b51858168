import CercaBase
import CercaCryptography

/// Writes a backup's frames in order. `@unchecked Sendable` because one transaction at a time has it.
package final class ArchiveWriter: @unchecked Sendable {
    private let file: OpenFile
    private let hash = RunningHash(.sha256)

    init(to file: OpenFile, manifest: Archive.Manifest) throws {
        self.file = file
        try put(Archive.magic + [UInt8](bigEndian: Archive.version, count: 2))
        try write(.manifest, json: manifest)
    }

    /// Ends the store that `add` began. The files are named without the store's prefix.
    package func endStore(secrets: [String: [UInt8]]) throws {
        try write(.secrets, json: secrets.mapValues(\.base64))
    }

    func end() throws {
        try write(.end, [])
    }

    func write(_ kind: Archive.Kind, json value: some Encodable) throws {
        try write(kind, JSON.encode(value))
    }

    func write(_ kind: Archive.Kind, _ payload: [UInt8]) throws {
        guard payload.count <= Archive.payloadLimit else {
            throw Failure("a row is larger than the limit of \(Archive.payloadLimit.grouped) bytes")
        }
        let length = [UInt8](bigEndian: payload.count, count: 4)
        try put([kind.rawValue] + length + length.map(~))
        try put(payload)
        try put(hash.digest)
    }

    private func put(_ bytes: [UInt8]) throws {
        hash.add(bytes)
        try file.write(bytes)
    }
}
