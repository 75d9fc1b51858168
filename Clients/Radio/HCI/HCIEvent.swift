/// What a controller says.
enum HCIEvent: Equatable {
    /// Command Complete or Command Status.
    case answer(opcode: UInt16, status: UInt8, values: ArraySlice<UInt8>)
    case reports([Report])
    /// With no handle, the attempt failed or was cancelled.
    case connection(handle: UInt16?)
    case disconnection(handle: UInt16)
    case advertisingEnded
    case hardwareError
    case other

    init(code: UInt8, parameters: ArraySlice<UInt8>) throws(Malformed) {
        var reader = PacketReader(parameters)
        switch code {
        case 0x05:
            let (status, handle) = try (reader.byte(), reader.uint16())
            self = status == 0 ? .disconnection(handle: handle & 0x0FFF) : .other
        case 0x0E:
            try reader.skip(1)
            let opcode = try reader.uint16()
            // Opcode zero only says that the controller is ready, and has no status.
            self = opcode == 0 ? .other : .answer(opcode: opcode, status: try reader.byte(), values: reader.rest)
        case 0x0F:
            let (status, _, opcode) = try (reader.byte(), reader.byte(), reader.uint16())
            self = .answer(opcode: opcode, status: status, values: [])
        case 0x10:
            self = .hardwareError
        case 0x3E:
            self = try Self.lowEnergyEvent(&reader)
        default:
            self = .other
        }
    }

    private static func lowEnergyEvent(_ reader: inout PacketReader) throws(Malformed) -> HCIEvent {
        let subevent = try reader.byte()
        switch subevent {
        case 0x01, 0x0A:
            let (status, handle) = try (reader.byte(), reader.uint16())
            return .connection(handle: status == 0 ? handle & 0x0FFF : nil)
        case 0x02, 0x0D:
            var reports: [Report] = []
            for _ in 0..<(try reader.byte()) {
                let report = subevent == 0x02 ? try legacyReport(&reader) : try extendedReport(&reader)
                if let report { reports.append(report) }
            }
            try reader.end()
            return .reports(reports)
        case 0x12:
            try reader.skip(5)
            return .advertisingEnded
        default:
            return .other
        }
    }

    private static func legacyReport(_ reader: inout PacketReader) throws(Malformed) -> Report {
        let type = try reader.byte()
        let address = try address(&reader)
        let length = try reader.byte()
        guard type <= 4, length <= 31 else { throw Malformed() }
        let (data, rssi) = try (reader.bytes(length), reader.int8())
        return Report(
            address: address, isConnectable: type == 0, isScannable: type == 0 || type == 2, rssi: rssi.asLevel,
            data: data)
    }

    private static func extendedReport(_ reader: inout PacketReader) throws(Malformed) -> Report? {
        let type = try reader.uint16()
        let address = try address(&reader)
        try reader.skip(4)
        let rssi = try reader.int8()
        try reader.skip(9)
        let length = try reader.byte()
        let data = try reader.bytes(length)
        // A beacon is never long enough to come in pieces.
        let isPiece = type & 0x60 != 0
        guard !isPiece else { return nil }
        return Report(
            address: address, isConnectable: type & 1 != 0, isScannable: type & 2 != 0, rssi: rssi.asLevel, data: data)
    }

    private static func address(_ reader: inout PacketReader) throws(Malformed) -> DeviceAddress {
        let type = try reader.byte()
        return DeviceAddress(bytes: Array(try reader.bytes(6)), isRandom: type & 1 != 0)
    }
}
