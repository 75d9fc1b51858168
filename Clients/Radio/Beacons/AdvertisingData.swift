/// What an advertisement or a scan response says about one kind of beacon.
struct AdvertisingData: Equatable {
    enum Field: UInt8 {
        case flags = 0x01
        case someServices = 0x02
        case allServices = 0x03
        case transmitPower = 0x0A
        case serviceData = 0x16
        case manufacturerData = 0xFF
    }

    /// Signs of a device that has an identifier but did not send it, weakest first.
    enum Hint: Comparable {
        case apple
        /// Apple's list of the services of apps that are in the background.
        case appleBackgroundApp
        case service
    }

    static let appleCompany: [UInt8] = [0x4C, 0x00]

    private(set) var payload: [UInt8]?
    private(set) var transmitPower: Int8?
    private(set) var hint: Hint?
    /// Whether it had data for the service, but of another length than the protocol's.
    private(set) var hasMisfitPayload = false

    /// Fields come in any order, and any may be missing. A zero length starts the padding.
    init(_ bytes: ArraySlice<UInt8>, kind: BeaconKind) throws(Malformed) {
        var reader = PacketReader(bytes)
        while let length = try? reader.byte(), length > 0 {
            var field = PacketReader(try reader.bytes(length))
            let type = try field.byte()
            take(Field(rawValue: type), field.rest, kind: kind)
        }
    }

    private mutating func take(_ field: Field?, _ value: ArraySlice<UInt8>, kind: BeaconKind) {
        switch field {
        case .serviceData where value.starts(with: kind.service):
            note(.service)
            if value.count == 2 + kind.payloadLength {
                payload = Array(value.dropFirst(2))
            } else {
                hasMisfitPayload = true
            }
        case .someServices, .allServices:
            let starts = stride(from: 0, to: value.count, by: 2)
            if starts.contains(where: { value.dropFirst($0).starts(with: kind.service) }) { note(.service) }
        case .transmitPower where value.count == 1:
            transmitPower = value.first.flatMap { Int8(bitPattern: $0).asLevel }
        case .manufacturerData where value.starts(with: Self.appleCompany):
            note(value.dropFirst(2).first == 0x01 ? .appleBackgroundApp : .apple)
        default:
            break
        }
    }

    private mutating func note(_ new: Hint) {
        hint = max(hint ?? new, new)
    }
}
