/// One advertisement that the radio heard.
public struct Sighting: Hashable, Sendable {
    public let time: Instant
    /// The advertisement's service data.
    public let payload: [UInt8]
    /// In dBm.
    public let rssi: Int8
    /// In dBm, if the advertisement stated it.
    public let transmitPower: Int8?

    public init(time: Instant, payload: [UInt8], rssi: Int8, transmitPower: Int8? = nil) {
        self.time = time
        self.payload = payload
        self.rssi = rssi
        self.transmitPower = transmitPower
    }

    /// Nil unless the payload is a DP-3T identifier with a signal reading.
    package var handshake: Handshake? {
        guard let ephID = EphID(bytes: payload), rssi != Handshake.noReading else { return nil }
        return Handshake(time: time, ephID: ephID, transmitPower: transmitPower, rssi: rssi)
    }
}

/// What the radio should send.
public struct Beacon: Hashable, Sendable {
    /// The advertisement's service data.
    public let payload: [UInt8]
    /// When to ask for the next one.
    public let validUntil: Instant
}
