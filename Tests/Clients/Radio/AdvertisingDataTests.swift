import CercaBase
import Testing

@testable import CercaRadio

struct AdvertisingDataTests {
    private func read(_ hex: String, as kind: BeaconKind) throws -> AdvertisingData {
        try AdvertisingData(Samples.bytes(hex)[...], kind: kind)
    }

    @Test func `beacons have the bytes of their specifications`() {
        let gaen = Broadcast(kind: .gaen, payload: Samples.bytes(Samples.gaenPayload), expiry: Samples.time)
        let dp3t = Broadcast(kind: .dp3t, payload: Samples.bytes(Samples.ephID), expiry: Samples.time)
        #expect(gaen.advertisingData(transmitPower: -21).hex == "02011a03036ffd" + Samples.gaenData)
        #expect(dp3t.advertisingData(transmitPower: -21).hex == "02011a020aeb030368fd" + Samples.dp3tData)
        #expect(dp3t.advertisingData(transmitPower: nil).hex == "02011a030368fd" + Samples.dp3tData)
    }

    @Test func `fields are found in any order, with or without flags and padding`() throws {
        let random = RandomSource(seed: 1)
        for _ in 0..<100 {
            let optional = ["020106", "05030f1868fd", "0409616263"].filter { _ in random.fraction() < 0.5 }
            let fields = random.shuffled(optional + ["020aeb", Samples.dp3tData])
            let data = try read(fields.joined() + String(repeating: "00", count: random.integer(in: 0...3)), as: .dp3t)
            #expect(data.payload?.hex == Samples.ephID && data.transmitPower == -21)
        }
    }

    @Test func `one protocol does not take the other's beacon`() throws {
        #expect(try read(Samples.gaenData, as: .dp3t).payload == nil)
        #expect(try read(Samples.dp3tData, as: .gaen).payload == nil)
    }

    @Test func `a service is found only at a whole place in the list`() throws {
        #expect(try read("05020f1868fd", as: .dp3t).hint == .service)
        #expect(try read("05030068fd00", as: .dp3t).hint == nil)
    }

    @Test func `a field that is cut short spoils the advertisement`() {
        for length in 1..<Samples.gaenData.count / 2 {
            #expect(throws: Malformed.self) { try read(String(Samples.gaenData.prefix(length * 2)), as: .gaen) }
        }
    }

    @Test func `addresses are non-resolvable and do not repeat`() {
        let random = RandomSource(seed: 2)
        let addresses = Set((0..<1000).map { _ in DeviceAddress.nonResolvable(from: random) })
        #expect(addresses.count == 1000 && addresses.allSatisfy { $0.bytes.count == 6 && $0.bytes[5] < 0x40 })
    }
}
