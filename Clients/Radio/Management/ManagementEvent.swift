/// How the kernel answered a command.
struct ManagementStatus: Equatable {
    let code: UInt8

    static let success = ManagementStatus(code: 0x00)
    static let unknownCommand = ManagementStatus(code: 0x01)
    static let failed = ManagementStatus(code: 0x03)
    static let busy = ManagementStatus(code: 0x0A)
    static let invalidParameters = ManagementStatus(code: 0x0D)
    static let notPowered = ManagementStatus(code: 0x0F)
    static let invalidAdapter = ManagementStatus(code: 0x11)
    static let permissionDenied = ManagementStatus(code: 0x14)

    func problem(_ action: String) -> RadioProblem {
        self == .busy ? .busy : .failed("the kernel could not \(action) (status \(code.hexCode))")
    }
}

/// What the kernel's management interface says about one adapter.
enum ManagementEvent: Equatable {
    case answer(opcode: UInt16, status: ManagementStatus, values: ArraySlice<UInt8>)
    case adapterAdded
    case adapterRemoved
    case settings(AdapterSettings)
    case report(Report)
    case discoveryEnded
    case advertisingAdded(instance: UInt8)
    case advertisingRemoved(instance: UInt8)
    case monitorRemoved(handle: UInt16)
    case suspended
    case resumed
    case other

    static func read(_ packet: [UInt8]) throws(Malformed) -> (adapter: UInt16, event: ManagementEvent) {
        var reader = PacketReader(packet)
        let (code, adapter, length) = try (reader.uint16(), reader.uint16(), reader.uint16())
        guard reader.rest.count == length else { throw Malformed() }
        return (adapter, try event(code, &reader))
    }

    private static func event(_ code: UInt16, _ reader: inout PacketReader) throws(Malformed) -> ManagementEvent {
        switch code {
        case 0x0001, 0x0002:
            let (opcode, status) = try (reader.uint16(), reader.byte())
            return .answer(opcode: opcode, status: ManagementStatus(code: status), values: reader.rest)
        case 0x0004: return .adapterAdded
        case 0x0005: return .adapterRemoved
        case 0x0006: return .settings(AdapterSettings(rawValue: try reader.uint32()))
        case 0x0012: return try deviceFound(&reader)
        case 0x0013:
            try reader.skip(1)
            return try reader.byte() == 0 ? .discoveryEnded : .other
        case 0x0023: return .advertisingAdded(instance: try reader.byte())
        case 0x0024: return .advertisingRemoved(instance: try reader.byte())
        case 0x002C: return .monitorRemoved(handle: try reader.uint16())
        case 0x002D: return .suspended
        case 0x002E: return .resumed
        case 0x002F:
            try reader.skip(2)
            return try deviceFound(&reader)
        default: return .other
        }
    }

    private static func deviceFound(_ reader: inout PacketReader) throws(Malformed) -> ManagementEvent {
        let (address, type, rssi) = try (reader.bytes(6), reader.byte(), reader.int8())
        let (flags, length) = try (reader.uint32(), reader.uint16())
        let data = try reader.bytes(length)
        let isClassic = type == 0
        guard !isClassic else { return .other }
        // The kernel does not say whether a device answers scan requests.
        return .report(
            Report(
                address: DeviceAddress(bytes: Array(address), isRandom: type == 2), isConnectable: flags & 0b100 == 0,
                isScannable: true, rssi: rssi.asLevel, data: data))
    }
}
