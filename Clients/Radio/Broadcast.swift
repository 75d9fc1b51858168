import CercaBase

/// The two kinds of beacon.
public enum BeaconKind: String, CaseIterable, Sendable {
    case dp3t
    case gaen
}

/// What a radio should send.
public struct Broadcast: Hashable, Sendable {
    public let kind: BeaconKind
    /// The service data: 16 bytes for DP-3T, 20 for GAEN.
    public let payload: [UInt8]
    /// By the wall clock. It is never sent after this, even if the machine slept through it.
    public let expiry: Instant

    public init(kind: BeaconKind, payload: [UInt8], expiry: Instant) {
        self.kind = kind
        self.payload = payload
        self.expiry = expiry
    }
}

/// One identifier that was heard in one scan. The sender's address is not kept.
public struct Reception: Hashable, Sendable {
    /// When it was first heard.
    public let time: Instant
    public let payload: [UInt8]
    /// The mean over the scan, in dBm, or 127 if the adapter gave no reading.
    public let rssi: Int8
    /// In dBm, if the advertisement stated it.
    public let transmitPower: Int8?

    public init(time: Instant, payload: [UInt8], rssi: Int8, transmitPower: Int8? = nil) {
        self.time = time
        self.payload = payload
        self.rssi = rssi
        self.transmitPower = transmitPower
    }
}
