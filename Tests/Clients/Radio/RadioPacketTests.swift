import CercaBase
import CercaSupport
import Testing

@testable import CercaRadio

struct RadioPacketTests {
    private static let legacyReports = "02 02 0301 000000000001 18 \(Samples.gaenData) c4 0000 000000000002 00 7f"
    private static let extendedReport =
        "0d 01 1300 01 000000000001 0100ff7f c4 0000 00000000000000 18 \(Samples.gaenData)"
    private static let deviceFound = "000000000001 02 c4 04000000 1800 \(Samples.gaenData)"
    private static let monitorReport = "2f00 0100 2800 0100 \(deviceFound)"
    private static let attAnswer = "09 12 1000 \(Samples.ephID)"

    private func lowEnergyEvent(_ bytes: [UInt8]) throws -> HCIEvent {
        try HCIEvent(code: 0x3E, parameters: bytes[...])
    }

    @Test func `one event may hold several reports, and 127 is no reading`() throws {
        let second = Report(
            address: DeviceAddress(bytes: Samples.address(2).bytes, isRandom: false), isConnectable: true,
            isScannable: true, rssi: nil, data: [])
        let event = try lowEnergyEvent(Samples.bytes(Self.legacyReports))
        #expect(event == .reports([Samples.report(Samples.gaenData), second]))
    }

    @Test func `an extended report is read, unless it is one piece of several`() throws {
        var bytes = Samples.bytes(Self.extendedReport)
        #expect(try lowEnergyEvent(bytes) == .reports([Samples.report(Samples.gaenData, connectable: true)]))
        bytes[2] = 0x20
        #expect(try lowEnergyEvent(bytes) == .reports([]))
    }

    @Test(arguments: [monitorReport, "1200 0100 2600 \(deviceFound)"])
    func `the kernel's reports are read from a monitor and from a discovery`(packet: String) throws {
        let (adapter, event) = try ManagementEvent.read(Samples.bytes(packet))
        let report = Report(
            address: Samples.address(1), isConnectable: false, isScannable: true, rssi: -60,
            data: Samples.bytes(Samples.gaenData)[...])
        #expect(adapter == 1 && event == .report(report))
    }

    @Test func `every truncation is refused`() {
        func check(_ hex: String, _ parse: ([UInt8]) throws -> Void) {
            let bytes = Samples.bytes(hex)
            #expect(throws: Never.self) { try parse(bytes) }
            for length in 0..<bytes.count {
                #expect(throws: Malformed.self) { try parse(Array(bytes.prefix(length))) }
            }
        }
        check(Self.legacyReports) { _ = try lowEnergyEvent($0) }
        check(Self.extendedReport) { _ = try lowEnergyEvent($0) }
        check(Self.monitorReport) { _ = try ManagementEvent.read($0) }
        check(Self.attAnswer) { _ = try IdentifierRead.answer(in: $0[...]) }
    }

    @Test func `mangled packets give whole payloads or nothing`() {
        let random = RandomSource(seed: 3)
        let originals = [Self.legacyReports, Self.extendedReport, Self.monitorReport, Self.attAnswer].map(Samples.bytes)
        var window = ScanWindow(kind: .gaen)
        var frames = L2CAPFrames()
        for round in 0..<5000 {
            let bytes = round % 5 == 4 ? random.bytes(round % 70) : random.mutate(originals[round % 5])
            var reports: [Report] = []
            if case .reports(let found)? = try? lowEnergyEvent(bytes) { reports += found }
            if case .report(let found)? = try? ManagementEvent.read(bytes).event { reports.append(found) }
            for report in reports { try? window.hear(report, at: Samples.time) }
            if case .identifier(let found)? = try? IdentifierRead.answer(in: bytes[...]) { #expect(found.count == 16) }
            _ = try? HCIEvent(code: UInt8(round % 17), parameters: bytes[...])
            _ = try? frames.add(bytes[...], isContinuation: round % 2 == 0)
            _ = (try? AdvertisingFeatures(bytes[...]), try? AdapterInformation(bytes[...]))
            var framer = H4Framer()
            framer.append(bytes)
            while (try? framer.next()) != nil {}
        }
        let receptions = window.outcome.receptions
        #expect(receptions.count > 1 && receptions.allSatisfy { $0.payload.count == 20 })
    }

    @Test func `a stream gives the same packets however it is cut`() throws {
        let stream = Samples.bytes("04 0e 04 01030c00  02 4110 0200 aabb  03 0100 01 cc  04 10 00")
        let expected: [H4Packet] = [
            .event(code: 0x0E, parameters: [1, 3, 12, 0]),
            .data(handle: 0x41, isContinuation: true, bytes: [0xAA, 0xBB]),
            .other, .event(code: 0x10, parameters: []),
        ]
        for size in 1...stream.count {
            var (framer, packets) = (H4Framer(), [H4Packet]())
            for start in stride(from: 0, to: stream.count, by: size) {
                framer.append(Array(stream[start...].prefix(size)))
                while let packet = try framer.next() { packets.append(packet) }
            }
            #expect(packets == expected)
        }
    }

    @Test(arguments: ["ff", "01030c00", "02 0100 ffff"])
    func `a stream that has lost its place says so`(hex: String) {
        var framer = H4Framer()
        framer.append(Samples.bytes(hex))
        #expect(throws: Malformed.self) { try framer.next() }
    }

    @Test func `an answer in two data packets is put together`() throws {
        let frame = Samples.bytes("1400 0400" + Self.attAnswer)
        for cut in 0..<frame.count {
            var frames = L2CAPFrames()
            #expect(try frames.add(frame[..<cut], isContinuation: false) == nil)
            let packet = try #require(try frames.add(frame[cut...], isContinuation: true))
            #expect(try IdentifierRead.answer(in: packet) == .identifier(Samples.bytes(Samples.ephID)))
        }
    }

    @Test func `a peer's own request does not end a read, and its refusal does`() throws {
        #expect(try IdentifierRead.answer(in: [0x02, 0xB9, 0x00]) == .unrelated)
        #expect(try IdentifierRead.answer(in: [0x01, 0x08, 0x01, 0x00, 0x0A]) == .refusal)
    }

    @Test func `a lease is never zero, which a controller takes for no limit`() {
        #expect(CommandSet.extended.startAdvertising(lease: .milliseconds(1)).parameters.hex == "010100010000")
    }
}
