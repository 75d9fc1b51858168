import CercaBase

@testable import CercaRadio

/// Packets for the radio's tests, spelled out so that they do not depend on the code under test.
enum Samples {
    static let time = Instant(seconds: 1_600_000_000)
    static let ephID = "000102030405060708090a0b0c0d0e0f"
    static let gaenPayload = ephID + "a0a1a2a3"
    static let gaenData = "17166ffd" + gaenPayload
    static let dp3tData = "131668fd" + ephID

    /// Spaces are ignored.
    static func bytes(_ hex: String) -> [UInt8] { [UInt8](hex: hex.filter { $0 != " " }) ?? [] }

    static func address(_ number: Int) -> DeviceAddress {
        DeviceAddress(bytes: [UInt8](bigEndian: number, count: 6), isRandom: true)
    }

    static func report(_ data: String, from sender: Int = 1, rssi: Int8? = -60, connectable: Bool = false) -> Report {
        Report(
            address: address(sender), isConnectable: connectable, isScannable: connectable, rssi: rssi,
            data: bytes(data)[...])
    }

    static func broadcast(_ fill: UInt8, kind: BeaconKind = .gaen, lasting: Duration = .minutes(10)) -> Broadcast {
        Broadcast(kind: kind, payload: Array(repeating: fill, count: kind == .gaen ? 20 : 16), expiry: time + lasting)
    }
}
