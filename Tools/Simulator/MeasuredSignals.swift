import CercaBase
import CercaTables
import DP3T

/// Counts of RSSI readings at known distances, for each way of carrying the two phones.
package struct MeasuredSignals: Sendable {
    private struct Histogram {
        let metres: Double
        /// Each reading, with the running total of the counts up to it.
        var readings: [(rssi: Int, total: Int)] = []
    }

    private static let rowLimit = 1_000_000

    private static let placement = Column("placement", aliases: ["pose", "posicion", "posicao"], isRequired: false)
    private static let feet = Column("distance_ft", aliases: ["feet", "pies", "pes"], isRequired: false)
    private static let metres = Column("distance_m", aliases: ["metres", "meters", "metros"], isRequired: false)
    private static let rssi = Column("rssi_dbm", aliases: ["rssi"])
    private static let count = Column("count", aliases: ["readings", "cuenta", "contagem"], isRequired: false)

    package static let columns = [placement, feet, metres, rssi, count]

    /// For each placement, its histograms from near to far. None is empty.
    private let placements: [[Histogram]]

    package init(_ table: TableReader) throws {
        guard table.has(Self.feet) != table.has(Self.metres) else {
            throw Failure("--rssi-model: the table needs one of the columns distance_ft and distance_m")
        }
        let (distance, scale) = table.has(Self.feet) ? (Self.feet, 0.3048) : (Self.metres, 1)
        var counts: [String: [Double: [Int: Int]]] = [:]
        while let row = try table.next() {
            guard table.rowsRead <= Self.rowLimit else {
                throw row.failure("the limit is \(Self.rowLimit.grouped) rows")
            }
            let (length, signal) = try (row.number(distance) * scale, row.integer(Self.rssi))
            let readings = try row.optionalInteger(Self.count) ?? 1
            guard (0.01...1000).contains(length) else { throw row.failure(in: distance, "is not from 1 cm to 1 km") }
            guard (-128...127).contains(signal) else { throw row.failure(in: Self.rssi, "is not from -128 to 127") }
            guard (0...1 << 32).contains(readings) else { throw row.failure(in: Self.count, "is not a count") }
            guard readings > 0 else { continue }
            let name = try row.optionalText(Self.placement) ?? ""
            counts[name, default: [:]][length, default: [:]][signal, default: 0] += readings
        }
        guard !counts.isEmpty else { throw Failure("--rssi-model: the table has no readings") }
        placements = counts.sorted { $0.key < $1.key }.map { _, distances in
            distances.sorted { $0.key < $1.key }.map(Self.histogram)
        }
    }

    /// One reading from the nearest measured distance, weakened by free-space loss beyond the farthest one.
    /// Nil when the reading drawn is one that the phone failed to take.
    func sample(atMetres metres: Double, carry: UInt64, random: RandomSource) -> Double? {
        let histograms = placements[Int(carry % UInt64(placements.count))]
        guard let farthest = histograms.last?.metres,
            let nearest = histograms.min(by: {
                abs($0.metres - min(metres, farthest)) < abs($1.metres - min(metres, farthest))
            }),
            let total = nearest.readings.last?.total
        else { return nil }
        let draw = random.integer(in: 1...total)
        guard let signal = nearest.readings.first(where: { $0.total >= draw })?.rssi, signal != Handshake.noReading
        else { return nil }
        return Double(signal) - Radio.loss(from: farthest, to: max(metres, farthest))
    }

    private static func histogram(metres: Double, counts: [Int: Int]) -> Histogram {
        counts.sorted { $0.key < $1.key }.reduce(into: Histogram(metres: metres)) { histogram, entry in
            histogram.readings.append((entry.key, (histogram.readings.last?.total ?? 0) + entry.value))
        }
    }
}
