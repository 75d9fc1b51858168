import CercaBase
import Testing

@testable import CercaRadio

struct ScanWindowTests {
    private let service = "030368fd"

    @Test func `an identifier gives one reception, with its first time and mean signal`() throws {
        var window = ScanWindow(kind: .dp3t)
        for (second, rssi) in [-50, nil, -61, -70 as Int8?].enumerated() {
            let report = Samples.report("020aeb" + Samples.dp3tData, from: second, rssi: rssi)
            try window.hear(report, at: Samples.time + .seconds(second))
        }
        let expected = Reception(
            time: Samples.time, payload: Samples.bytes(Samples.ephID), rssi: -60, transmitPower: -21)
        #expect(window.outcome.receptions == [expected])
    }

    @Test func `with no reading at all the signal is 127`() throws {
        var window = ScanWindow(kind: .gaen)
        try window.hear(Samples.report(Samples.gaenData, rssi: nil), at: Samples.time)
        #expect(window.outcome.receptions.map(\.rssi) == [127])
    }

    @Test func `a scan response takes the power from its advertisement`() throws {
        var window = ScanWindow(kind: .dp3t)
        try window.hear(Samples.report(service + Samples.dp3tData, from: 2, connectable: true), at: Samples.time)
        #expect(!window.needsScanResponses)
        try window.hear(Samples.report("020aeb" + service, connectable: true), at: Samples.time)
        #expect(window.needsScanResponses)
        try window.hear(Samples.report(Samples.dp3tData), at: Samples.time)
        #expect(window.outcome.receptions.map(\.transmitPower) == [-21])
        #expect(window.takePeerToRead() == nil)
    }

    @Test func `what was read applies to every hearing of that device`() throws {
        var window = ScanWindow(kind: .dp3t)
        try window.hear(Samples.report(service, rssi: -40, connectable: true), at: Samples.time)
        #expect(window.outcome.receptions.isEmpty)
        window.learn(Samples.bytes(Samples.ephID), from: Samples.address(1))
        try window.hear(Samples.report(service, rssi: -60, connectable: true), at: Samples.time)
        #expect(window.outcome.receptions.map(\.rssi) == [-50])
    }

    @Test func `the likeliest devices are read first, once each and eight at most`() throws {
        var window = ScanWindow(kind: .dp3t)
        let adverts = [(service, -90), ("04ff4c0001", -80)] + (0..<20).map { ("04ff4c0010", -30 - $0) }
        for (number, (data, rssi)) in adverts.enumerated() {
            try window.hear(Samples.report(data, from: number, rssi: Int8(rssi), connectable: true), at: Samples.time)
        }
        try window.hear(Samples.report(service, from: 99, connectable: false), at: Samples.time)
        #expect((0..<20).compactMap { _ in window.takePeerToRead() } == (0..<8).map(Samples.address))
    }

    /// Each flooder is louder than the neighbour, who first comes when the table is already full.
    @Test(arguments: [1, 2])
    func `a neighbour is reported through a flood, in bounded memory`(repeats: Int) throws {
        var window = ScanWindow(kind: .dp3t)
        let count = 14_000
        for number in 1...count {
            let data = [0x13, 0x16, 0x68, 0xFD] + [UInt8](bigEndian: number, count: 16)
            let report = Report(
                address: Samples.address(number), isConnectable: false, isScannable: false, rssi: -30, data: data[...])
            for _ in 0..<repeats { try window.hear(report, at: Samples.time) }
            if number % 10 == 0 { try window.hear(Samples.report(service, from: -number), at: Samples.time) }
            if (5000...10_000).contains(number), number % (repeats == 1 ? 2000 : 500) == 0 {
                try window.hear(Samples.report(Samples.dp3tData, from: 0, rssi: -85), at: Samples.time)
            }
        }
        let (receptions, dropped) = window.outcome
        #expect(window.size <= 4096 + 256)
        #expect(receptions.count == 256 && dropped >= count + 1 - 256)
        #expect(receptions.contains { $0.payload.hex == Samples.ephID })
    }
}
