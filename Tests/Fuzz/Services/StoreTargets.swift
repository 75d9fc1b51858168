import CercaBase
import CercaCryptography
import CercaExposureAPI
import CercaFuzzKit
import CercaSQLiteDriver
import CercaStorage

@testable import CercaBackup
@testable import CercaExposure

private let migrations = [
    Migration("things", ["CREATE TABLE things (id \(SQL.serialKey), name TEXT, size DOUBLE PRECISION, photo BYTEA)"])
]

private let backup = Result {
    try waiting {
        let (database, path) = (Database.sqliteInMemory(), try scratchFolder.get().path("seed.backup"))
        try await database.migrate(migrations)
        try await database.write {
            _ = try $0.execute("INSERT INTO things VALUES (300, 'a', 1.5, \([UInt8]([1, 2]))), (301, NULL, NULL, NULL)")
        }
        _ = try await BackupFile.write(to: path, manifest: .init(programVersion: "1", stores: ["a"])) { writer in
            _ = try await writer.add("a", from: database, clock: SimulatedClock(fuzzingTime))
            try writer.endStore(secrets: ["key.hex": [1]])
        }
        return path
    }
}

private func restore(_ path: String) throws {
    try waiting {
        let archive = try ArchiveReader(path: path)
        _ = try await archive.load("a", into: .sqliteInMemory(), migrations: migrations) { _ in 1000 }
        try archive.end()
    }
}

/// No mutation gets past a checksum, so this form has none: each frame is its kind and its payload, with this between.
private let separator: UInt8 = 0xFE

private func bareFrames(of path: String) throws -> [UInt8] {
    let archive = try ArchiveReader(path: path)
    var frames = [try archive.next()]
    while frames.last?.kind != .end { frames.append(try archive.next()) }
    return Array(frames.map { [$0.kind.rawValue] + $0.payload }.joined(separator: [separator]))
}

private func archive(ofBareFrames input: [UInt8]) throws -> [UInt8] {
    let manifest = try JSON.encode(Archive.Manifest(programVersion: "1", stores: ["a"]))
    var bytes = Archive.magic + [UInt8](bigEndian: Archive.version, count: 2)
    for frame in [[Archive.Kind.manifest.rawValue] + manifest] + input.split(separator: separator).map(Array.init) {
        let length = [UInt8](bigEndian: frame.count - 1, count: 4)
        bytes += [frame[0]] + length + length.map(~)
        bytes += frame.dropFirst()
        bytes += SHA256.hash(bytes)
    }
    return bytes
}

private func sources(_ names: String...) -> [String] {
    names.map { "Core/Platform/Database/Backup/\($0).swift" }
}

let storeTargets: [FuzzTarget] = [
    FuzzTarget(
        "backup", sources: sources("Archive/ArchiveReader"),
        seeds: [try OpenFile(reading: backup.get()).read(1 << 16)]
    ) { input in
        try restore(input.saved(as: "backup"))
    },
    FuzzTarget(
        "backup-frames", sources: sources("Archive/RowCoding", "Tables/ArchiveReader+Store"),
        seeds: [try bareFrames(of: backup.get())]
    ) { input in
        try restore(archive(ofBareFrames: input).saved(as: "backup"))
    },
    .text(
        "published-path", sources: ["Services/Exposure/Published/PublishedFile.swift"],
        seeds: [
            "v1/exposed/1772452800000", "v1/exposedjson/1772452800000.sig", "v1/exposed/1772452800000.gone",
            ExportName(start: fuzzingTime, end: fuzzingTime + .hours(2), part: 1).path,
        ]
    ) { text in
        let file = try accepted(PublishedFile(path: text))
        require(!file.path.bytes.split(separator: 0x2F).contains("..".bytes[...]), "a file stays in its folder")
        _ = (file.time, file.isExport)
    },
]
