import CercaLibBluetooth
import Glibc

/// One read of an iPhone's identifier through the kernel's L2CAP socket. Dropping it ends the connection.
final class SocketRead {
    enum Progress {
        case going
        case over
    }

    let deadline = Deadline.now + IdentifierRead.timeLimit
    private let peer: DeviceAddress
    private let socket: Socket
    private var hasAsked = false

    init(_ peer: DeviceAddress, from adapterAddress: [UInt8]) throws(SystemError) {
        self.peer = peer
        socket = try Socket(family: AF_BLUETOOTH, type: SOCK_SEQPACKET, protocol: BTPROTO_L2CAP)
        try socket.bind(to: Self.endpoint(DeviceAddress(bytes: adapterAddress, isRandom: false)))
        try socket.startConnecting(to: Self.endpoint(peer))
    }

    var source: pollfd { hasAsked ? socket.readable : socket.writable }

    func advance(ear: Ear) -> Progress {
        do {
            if !hasAsked, socket.writable.wait(for: .zero) {
                hasAsked = true
                try socket.send(IdentifierRead.request)
            }
            if hasAsked, let packet = try socket.receive(), ear.hear(answer: packet[...], from: peer) { return .over }
            return deadline.hasPassed ? .over : .going
        } catch {
            return .over
        }
    }

    private static func endpoint(_ address: DeviceAddress) -> sockaddr_l2 {
        var endpoint = sockaddr_l2()
        endpoint.l2_family = sa_family_t(AF_BLUETOOTH)
        endpoint.l2_cid = IdentifierRead.channel.littleEndian
        endpoint.l2_bdaddr_type = UInt8(address.isRandom ? BDADDR_LE_RANDOM : BDADDR_LE_PUBLIC)
        withUnsafeMutableBytes(of: &endpoint.l2_bdaddr) { $0.copyBytes(from: address.bytes.prefix(6)) }
        return endpoint
    }
}
