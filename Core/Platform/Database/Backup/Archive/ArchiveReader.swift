import CercaBase
import CercaCryptography

/// Reads a backup once, from front to back, and hands over no frame that fails its checksum.
/// `@unchecked Sendable` because one transaction at a time has it.
package final class ArchiveReader: @unchecked Sendable {
    typealias Frame = (kind: Archive.Kind, payload: [UInt8])

    package private(set) var stores: [String] = []
    private let file: OpenFile
    private let hash = RunningHash(.sha256)
    private var offset = 0

    /// The path may name a pipe.
    package convenience init(path: String) throws {
        try self.init(OpenFile(reading: path))
    }

    init(_ file: OpenFile) throws {
        self.file = file
        guard try file.read(Archive.magic.count) == Archive.magic else {
            throw Failure("\(file.name) is not a file that `cerca backup` wrote")
        }
        hash.add(Archive.magic)
        offset = Archive.magic.count
        let version = try take(2).bigEndianNumber
        guard version <= Archive.version else {
            throw Failure(
                "\(file.name) has format \(version), newer than this program's \(Archive.version); upgrade the program")
        }
        stores = try decode(Archive.Manifest.self, .manifest, from: next()).stores
        guard Set(stores).count == stores.count else { throw damage }
    }

    /// Passes over the next store.
    package func skipStore() throws {
        while try next().kind != .secrets {}
    }

    /// Call it after the last store. Until it returns, the file may yet prove to be cut short.
    package func end() throws {
        guard try next().kind == .end, try file.read(1).isEmpty else { throw damage }
    }

    var damage: Failure { Failure("\(file.name) is damaged before byte \(offset.grouped); use another copy") }

    func next() throws -> Frame {
        let head = try take(9)
        let length = head[1...4].bigEndianNumber
        guard let kind = Archive.Kind(rawValue: head[0]), head[5...].map(~).bigEndianNumber == length,
            length <= Archive.payloadLimit
        else { throw damage }
        let payload = try take(length)
        let expected = hash.digest
        guard try take(expected.count) == expected else { throw damage }
        return (kind, payload)
    }

    func decode<Value: Decodable>(_: Value.Type, _ kind: Archive.Kind, from frame: Frame) throws -> Value {
        guard frame.kind == kind, let value = try? JSON.decode(Value.self, from: frame.payload) else { throw damage }
        return value
    }

    private func take(_ count: Int) throws -> [UInt8] {
        let bytes = try file.read(count)
        offset += bytes.count
        guard bytes.count == count else {
            throw Failure("\(file.name) is cut short after \(offset.grouped) bytes; use another copy")
        }
        hash.add(bytes)
        return bytes
    }
}
