/// How a radio sends and listens. The defaults are those of Applacovid's manual.
public struct RadioSettings: Hashable, Sendable {
    /// What to ask the adapter for, in dBm.
    public var transmitPower: Int8 = -21
    public var advertisingInterval = Duration.seconds(1)
    /// Whether to connect to iPhones for their DP-3T identifier, which shows them this adapter's permanent address.
    public var readsIPhones = false

    public init() {}
}
