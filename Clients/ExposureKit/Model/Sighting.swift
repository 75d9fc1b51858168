/// One advertisement that the radio heard.
public struct Sighting: Hashable, Sendable {
    public let time: Instant
    /// The advertisement's service data.
    public let payload: [UInt8]
    /// In dBm.
    public let rssi: Int8
    /// In dBm, if the advertisement stated it. GAEN carries its own, encrypted.
    public let transmitPower: Int8?
    /// How long a sighting counts for under GAEN.
    public let secondsSinceLastScan: Int?

    public init(
        time: Instant, payload: [UInt8], rssi: Int8, transmitPower: Int8? = nil, secondsSinceLastScan: Int? = nil
    ) {
        self.secondsSinceLastScan = secondsSinceLastScan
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

    /// Nil unless the payload is a GAEN beacon with a signal reading.
    package var advertisement: Advertisement? {
        guard rssi != Advertisement.noReading else { return nil }
        return Advertisement(time: time, payload: payload, rssi: rssi, secondsSinceLastScan: secondsSinceLastScan)
    }
}

/// What the radio should send.
public struct Beacon: Hashable, Sendable {
    public let `protocol`: ExposureProtocol
    /// The advertisement's service data.
    public let payload: [UInt8]
    /// When to ask for the next one.
    public let validUntil: Instant
}
