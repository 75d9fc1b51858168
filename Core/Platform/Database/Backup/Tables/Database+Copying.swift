import CercaBase
import CercaStorage

extension Database {
    /// Copies the store into an empty one, by way of a backup that is never on disk.
    package func copy(
        _ name: String, to target: Database, migrations: [Migration], clock: any WallClock
    ) async throws -> StoreSummary {
        let (reading, writing) = try OpenFile.pipe(named: "the copy of \(name)")
        let writer = try ArchiveWriter(to: writing, manifest: Archive.Manifest(programVersion: "", stores: [name]))
        let reader = try ArchiveReader(reading)
        // Whichever side fails first ends the other by closing its end, so the first failure is the cause.
        let cause = Locked<(any Error)?>(nil)
        let export = Task {
            defer { writing.close() }
            do {
                _ = try await writer.add(name, from: self, clock: clock)
                try writer.endStore(secrets: [:])
            } catch {
                cause.withLock { $0 = $0 ?? error }
            }
        }
        do {
            return try await reader.load(name, into: target, migrations: migrations).summary
        } catch {
            cause.withLock { $0 = $0 ?? error }
            reading.close()
            await export.value
            throw cause.current ?? error
        }
    }
}
