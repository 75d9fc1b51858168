import CercaBase
import CercaGeo
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

/// Writes every stored point of a period, in order of time, each with its flag.
struct TrackExport: Sendable {
    /// A download is held in memory. The command has no limit.
    static let downloadLimit = 300_000

    private static let look = Phrase(en: "Exported positions", es: "Exportó posiciones", pt: "Exportou posições")

    let tracking: Tracking
    let format: TrackFormat

    /// `emit` is given the file piece by piece, and never on the server's thread.
    func write(
        _ period: Range<Instant>, of id: Int, for viewer: History.Viewer, limit: Int? = nil,
        to emit: @escaping @Sendable (String) throws -> Void
    ) async throws {
        try await History(tracking).allow(viewer, toSee: id, what: Self.look)
        try await tracking.database.read { transaction in
            if let limit { try check(period, of: id, isWithin: limit, in: transaction) }
            var writer = format.writer
            var known: (day: UTCDay, flags: [TrackPoint: PointFlag])?
            try emit(writer.opening)
            var chunk = try transaction.track(
                of: id, from: PointCursor(at: period.lowerBound), before: period.upperBound)
            while let last = chunk.last {
                var text = ""
                for point in chunk {
                    let day = point.time.day
                    if known?.day != day { known = (day, try flags(of: id, on: day, in: transaction)) }
                    text += writer.text(for: point, flag: known?.flags[point])
                }
                try emit(text)
                chunk = try transaction.track(of: id, from: PointCursor(after: last), before: period.upperBound)
            }
            try emit(writer.closing)
        }
    }

    private func flags(of id: Int, on day: UTCDay, in transaction: Transaction) throws -> [TrackPoint: PointFlag] {
        let journey = try transaction.journey(of: id, on: day, now: tracking.now)
        var flags: [TrackPoint: PointFlag] = [:]
        for case (let point, let flag?) in zip(journey.points, journey.flags) { flags[point] = flag }
        return flags
    }

    private func check(_ period: Range<Instant>, of id: Int, isWithin limit: Int, in transaction: Transaction) throws {
        let count: Int = try transaction.value(
            """
            SELECT COUNT(*) FROM points
            WHERE member_id = \(id) AND taken_at >= \(period.lowerBound) AND taken_at < \(period.upperBound)
            """)
        guard count > limit else { return }
        let message = Phrase(
            en: "That is \(count) points, and a download holds \(limit). Choose fewer days at a time.",
            es: "Son \(count) puntos y una descarga admite \(limit). Elige menos días a la vez.",
            pt: "São \(count) pontos, e um arquivo comporta \(limit). Escolha menos dias por vez.")
        throw Mistake(message, field: "from")
    }
}
