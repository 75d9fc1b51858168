import CercaBase

/// The hearings of one identifier, or of one device.
struct Tally {
    private(set) var first: Instant
    private(set) var transmitPower: Int8?
    private(set) var count = 1
    private var readings: Int
    private var total: Int

    init(time: Instant, rssi: Int8?, transmitPower: Int8?) {
        first = time
        self.transmitPower = transmitPower
        readings = rssi == nil ? 0 : 1
        total = Int(rssi ?? 0)
    }

    var meanRSSI: Int8? {
        readings == 0 ? nil : Int8(clamping: Int((Double(total) / Double(readings)).rounded()))
    }

    /// Higher for what is more likely a real neighbour: heard more often, and then louder.
    var rank: (Int, Int8) { (count, meanRSSI ?? .min) }

    mutating func add(_ other: Tally) {
        first = min(first, other.first)
        transmitPower = other.transmitPower ?? transmitPower
        count += other.count
        readings += other.readings
        total += other.total
    }
}
