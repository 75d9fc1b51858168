import CercaBase

/// A Bluetooth LE adapter that sends one beacon and listens for others.
///
/// No call throws: a radio keeps trying by itself, and says what is wrong in its status.
public protocol Radio: Sendable {
    var status: RadioStatus { get }

    /// The status now, and again whenever its problem or transmit power changes, or the machine wakes.
    /// Each call gives a stream of its own.
    func changes() -> AsyncStream<RadioStatus>

    /// Sends this from a fresh address in place of the last one, whenever it safely can, until it expires.
    /// Nil withdraws the beacon. The same broadcast again changes nothing.
    func advertise(_ broadcast: Broadcast?) async

    /// Listens for up to that long, less if cancelled or unable to, and gives one reception for each identifier.
    func scan(for kind: BeaconKind, during duration: Duration) async -> [Reception]

    /// Withdraws the beacon, ends any scan and lets go of the adapter.
    func close() async
}
