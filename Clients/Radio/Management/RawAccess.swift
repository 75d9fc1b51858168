import CercaLibBluetooth
import Glibc

/// The little that a legacy controller needs past the management socket. Its commands need `CAP_NET_RAW`, and must
/// never go to an extended controller, which would then refuse the kernel's.
struct RawAccess {
    private let controller: Controller

    init?(_ adapter: UInt16) {
        let events = UInt32(1) << HCI_EVENT_PKT
        let answers = UInt32(1) << EVT_CMD_COMPLETE | UInt32(1) << EVT_CMD_STATUS
        let filter = hci_filter(type_mask: events, event_mask: (answers, 0), opcode: 0)
        guard let socket = try? Socket(hciChannel: HCI_CHANNEL_RAW, adapter: adapter),
            (try? socket.setOption(level: SOL_HCI, name: HCI_FILTER, to: filter)) != nil
        else { return nil }
        controller = Controller(socket: socket, isStream: false)
    }

    func legacyTransmitPower() -> Int8? {
        (try? controller.run(.readLegacyTransmitPower))?.first.flatMap { Int8(bitPattern: $0).asLevel }
    }

    /// Duplicates are filtered, as in the kernel's own background scan. False if it was not permitted or not answered.
    func setLegacyScanning(_ isOn: Bool) -> Bool {
        (try? controller.attempt(HCICommand(0x200C, PacketWriter().flag(isOn).flag(isOn)))) != nil
    }

    /// Whether the kernel is trying to connect to an LE device. This needs no capability.
    static func isConnecting(_ adapter: UInt16) -> Bool {
        guard let socket = try? Socket(family: AF_BLUETOOTH, type: SOCK_RAW, protocol: BTPROTO_HCI) else {
            return false
        }
        let (room, size, lowEnergy) = (64, MemoryLayout<hci_conn_info>.stride, 0x80)
        var list = PacketWriter().uint16(adapter).uint16(room).packet + [UInt8](repeating: 0, count: room * size)
        return list.withUnsafeMutableBytes { list in
            guard let start = list.baseAddress, ioctl(socket.descriptor, cerca_get_connection_list, start) == 0 else {
                return false
            }
            let count = min(Int(list.loadUnaligned(fromByteOffset: 2, as: UInt16.self)), room)
            return (0..<count).contains { position in
                let connection = list.loadUnaligned(fromByteOffset: 4 + position * size, as: hci_conn_info.self)
                return connection.type == lowEnergy && connection.state == BT_CONNECT
            }
        }
    }
}
