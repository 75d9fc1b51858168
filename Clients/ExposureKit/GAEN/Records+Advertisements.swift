import CercaStorage

extension Records {
    /// Only the quarter of an hour is in the clear. Sealed: payload, RSSI, seconds since the last scan plus one (0 if
    /// unknown), and milliseconds into that quarter.
    func add(_ heard: Advertisement) throws {
        let quarter = Epoch.start(of: heard.time)
        let gap = heard.secondsSinceLastScan.map { min($0, 60_000) + 1 } ?? 0
        let plain =
            heard.payload + [UInt8(bitPattern: heard.rssi)] + [UInt8](bigEndian: gap, count: 2)
            + [UInt8](bigEndian: (heard.time - quarter).wholeMilliseconds, count: 3)
        let sealed = sealing.seal(plain, context: "advertisement \(quarter.milliseconds)")
        try transaction.execute("INSERT INTO advertisements (timestamp, sealed) VALUES (\(quarter), \(sealed))")
    }

    func advertisements() throws -> [Advertisement] {
        try transaction.rows("SELECT timestamp, sealed FROM advertisements").map { row in
            let quarter: Instant = try row.get("timestamp")
            return try open(row, context: "advertisement \(quarter.milliseconds)") { plain in
                guard plain.count == 26 else { return nil }
                let gap = plain[21..<23].bigEndianNumber
                return Advertisement(
                    time: quarter + .milliseconds(plain[23...].bigEndianNumber), payload: plain[..<20],
                    rssi: Int8(bitPattern: plain[20]), secondsSinceLastScan: gap == 0 ? nil : gap - 1)
            }
        }
    }

    func oldestAdvertisement() throws -> Instant? {
        try transaction.value("SELECT min(timestamp) FROM advertisements")
    }
}
