import CercaBase
import CercaGeo
import CercaStorage
import CercaTrackingAPI

/// Adds a file's points to a member's history, by the same rule as any other fix.
struct TrackImport: Sendable {
    /// Undoes a dry run's transaction.
    private struct Rehearsal: Error {
        let tally: Tally
    }

    /// Live reports wait for one transaction at most.
    private static let batchSize = 2000

    let tracking: Tracking
    var isDryRun = false

    /// The file has been read whole, so one that cannot be read changes nothing.
    func add(_ file: TrackFile, to member: Int, progress: (Double) -> Void = { _ in }) async throws -> TrackReceipt {
        let points = try await onOwnThread { Self.distinct(file.points) }.get()
        var (accepted, duplicate) = (0, file.points.count - points.count)
        var rejected: [TrackReceipt.Reason: Int] = [.noTime: file.untimed, .noFix: file.noFix, .damaged: file.damaged]
        // A log that has grown since its last import still begins at the same time.
        let recorder = -1 - Int(points.first?.time.seconds.clamped(to: 0...1 << 40) ?? 0)
        for first in stride(from: 0, to: points.count, by: Self.batchSize) {
            let tally = try await store(points[first...].prefix(Self.batchSize), of: member, by: recorder)
            accepted += tally.stored
            duplicate += tally.troubles[.repeated] ?? 0
            let reasons: [Trouble: TrackReceipt.Reason] = [
                .noFix: .noFix, .outOfRange: .damaged, .impossibleTime: .impossibleTime, .sharingOff: .sharingOff,
            ]
            for (trouble, reason) in reasons { rejected[reason, default: 0] += tally.troubles[trouble] ?? 0 }
            progress(Double(first) / Double(points.count))
        }
        return TrackReceipt(accepted: accepted, duplicate: duplicate, rejected: rejected)
    }

    private func store(_ points: ArraySlice<TrackPoint>, of member: Int, by recorder: Int) async throws -> Tally {
        do {
            return try await tracking.database.write { transaction in
                let reports = points.map { Report(Fix($0), origin: .init(recorder: recorder, resumes: $0.resumes)) }
                let tally = try Positions(tracking).store(reports, of: member, from: .file, in: transaction)
                if isDryRun { throw Rehearsal(tally: tally) }
                return tally
            }
        } catch let rehearsal as Rehearsal {
            return rehearsal.tally
        }
    }

    /// A dry run's batches do not see each other, so the file's own repeats are found here.
    private static func distinct(_ points: [TrackPoint]) -> [TrackPoint] {
        struct Key: Hashable {
            let time: Instant
            let coordinate: Coordinate
        }
        var seen: Set<Key> = []
        return points.filter { seen.insert(Key(time: $0.time, coordinate: $0.coordinate)).inserted }
    }
}
