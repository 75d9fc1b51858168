/// How a radio is doing.
public struct RadioStatus: Hashable, Sendable {
    /// Such as `hci0`. Nil while there is none.
    public var adapter: String?
    /// Nil when the radio can both send and listen.
    public var problem: RadioProblem?
    /// Whether a beacon is on the air now.
    public var isAdvertising = false
    /// What the adapter really sends with, in dBm, once that is known. It may not be what was asked for.
    public var transmitPower: Int8?
    /// Packets since the start that were cut short or made no sense.
    public var malformedPackets = 0
    /// Beacons since the start that were left out because one scan heard too many.
    public var droppedBeacons = 0

    public init() {}
}

/// Why a radio cannot send, or cannot listen. Each has its own remedy.
public enum RadioProblem: Error, Hashable, Sendable {
    /// It has not finished its first look at the adapter.
    case starting
    /// The kernel has no Bluetooth sockets.
    case noBluetooth
    case noAdapter
    /// The adapter cannot do Bluetooth Low Energy, or has it switched off.
    case noLowEnergy
    /// The process lacks `CAP_NET_ADMIN`.
    case notPermitted
    /// By rfkill, or flight mode.
    case blocked
    case poweredOff
    /// The adapter is connectable or discoverable, so a beacon would show its permanent address.
    case discoverable
    /// The adapter cannot change address while it scans for a paired device, and the process lacks `CAP_NET_RAW`.
    case cannotRotate
    /// Another program holds the adapter.
    case busy
    case suspended
    /// Anything else, in English.
    case failed(String)
}
