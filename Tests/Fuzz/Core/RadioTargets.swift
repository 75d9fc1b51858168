import CercaBase
import CercaFuzzKit

@testable import CercaRadio

private func sources(_ names: String...) -> [String] { names.map { "Clients/Radio/\($0).swift" } }

private let identifier = "000102030405060708090a0b0c0d0e0f"
private let advertisement = "02011a 020af8 030368fd 131668fd \(identifier)"

private func packets(in chunks: [[UInt8]]) throws -> [H4Packet] {
    var (framer, packets) = (H4Framer(), [H4Packet]())
    for chunk in chunks {
        framer.append(chunk)
        while let packet = try framer.next() { packets.append(packet) }
    }
    return packets
}

private func hear(_ reports: [Report]) {
    for kind in BeaconKind.allCases {
        var window = ScanWindow(kind: kind)
        for report in reports { try? window.hear(report, at: fuzzingTime) }
        _ = window.takePeerToRead()
        require(window.outcome.receptions.allSatisfy { $0.payload.count == kind.payloadLength }, "payloads are whole")
    }
}

let radioTargets: [FuzzTarget] = [
    FuzzTarget(
        "advertising-data", sources: sources("Beacons/AdvertisingData", "Wire/PacketReader"),
        seeds: try [advertisement, "03036ffd 17166ffd \(identifier) 40f80000", "04ff4c0001"].map(hex)
    ) { input in
        for kind in BeaconKind.allCases {
            roundTrip(try AdvertisingData(input[...], kind: kind).payload) { payload in
                let sent = Broadcast(kind: kind, payload: payload, expiry: fuzzingTime)
                return try AdvertisingData(sent.advertisingData(transmitPower: -8)[...], kind: kind).payload
            }
        }
    },
    FuzzTarget(
        "hci", sources: sources("HCI/H4", "HCI/HCIEvent", "HCI/L2CAPFrames", "Beacons/IdentifierRead"),
        seeds: try [
            "04 3e 2a 0201 00 01 010203040506 1e \(advertisement) c4",
            "04 3e 1f 0d01 1300 01 010203040506 0100ff7f c4 000000000000000000 05 04ff4c0001",
            "04 0e 04 01 030c 00  04 0f 04 00 01 0d20  04 3e 04 01 00 4000  04 05 04 00 4000 13",
            "02 4020 0800 1400 0400 0912 0100  02 4010 1000 \(identifier)",
        ].map(hex)
    ) { input in
        let all = try agreeing("pieces read as the whole does") {
            try packets(in: [input])
        } and: {
            try packets(in: input.pieces)
        }
        var (frames, reports) = (L2CAPFrames(), [Report]())
        for packet in all {
            switch packet {
            case .event(let code, let parameters):
                if case .reports(let new) = try HCIEvent(code: code, parameters: parameters) { reports += new }
            case .data(_, let isContinuation, let bytes):
                _ = try frames.add(bytes, isContinuation: isContinuation).map(IdentifierRead.answer)
            case .other: break
            }
        }
        hear(reports)
        try accepted(all.first)
    },
    FuzzTarget(
        "management", sources: sources("Management/ManagementEvent", "Management/AdapterInformation"),
        seeds: try [
            "1200 010203040506 02 c4 00000000 1e00 \(advertisement)", "0600 01020000",
            "0100 0400 00 010203040506 090000 ff030000 01020000", "0100 3d00 00 90000000 1f1f 05 01 02",
        ].map(hex)
    ) { input in
        _ = try? ManagementEvent.read(input)
        // A length that must be exact would stop most changes, so the header is completed here.
        let body = input.dropFirst(2)
        let packet = PacketWriter().bytes(Array(input.prefix(2))).uint16(0).uint16(body.count).bytes(Array(body)).packet
        switch try ManagementEvent.read(packet).event {
        case .report(let report): hear([report])
        case .answer(_, _, let values): _ = (try? AdapterInformation(values), try? AdvertisingFeatures(values))
        default: break
        }
    },
    FuzzTarget(
        "radio-names", sources: sources("RadioChoice", "Management/MonitorNote"),
        texts: ["mgmt", "mgmt:hci1", "hci:hci0", "hci:a/b", "boot 7"]
    ) { input in
        try acceptedByAny(
            roundTrip(RadioChoice(input.text)) { RadioChoice($0.description) },
            MonitorNote(path: input.saved(as: "note"), lifetime: "boot").read())
    },
]
