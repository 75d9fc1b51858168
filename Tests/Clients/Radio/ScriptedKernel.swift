import CercaBase
import Dispatch
import Glibc

@testable import CercaRadio

/// The far end of a management socket, for the kernels and the timings that a virtual machine cannot give.
final class ScriptedKernel: Sendable {
    struct Script {
        var settings: AdapterSettings = [.powered, .lowEnergy]
        var supportsLowEnergy = true
        var refusals: [UInt16: ManagementStatus] = [:]
        /// Events to send just before the answer to a command, once.
        var interruptions: [UInt16: [UInt8]] = [:]
        /// How far the clock moves while a command waits for its answer.
        var delays: [UInt16: Duration] = [:]
        var commands: [(opcode: UInt16, parameters: [UInt8])] = []
    }

    /// Each has an adapter of its own, since a radio claims its number for the whole machine.
    private static let lastIndex = Locked(UInt16.random(in: 1000..<60_000))

    let script: Locked<Script>
    let clock = SimulatedClock(Samples.time)
    private let index: UInt16
    private let end: Int32
    private let unusedEnd: Locked<Int32?>

    init(_ first: Script = Script()) {
        var ends: [Int32] = [-1, -1]
        script = Locked(first)
        index = Self.lastIndex.withLock { last in
            last += 1
            return last
        }
        socketpair(AF_UNIX, Int32(SOCK_SEQPACKET.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends)
        _ = fcntl(ends[1], F_SETFL, O_NONBLOCK)
        end = ends[0]
        unusedEnd = Locked(ends[1])
        // A task would wait behind other tests' work, while the radio's time limit runs.
        DispatchQueue(label: "scripted kernel").async { self.serve() }
    }

    deinit {
        close(end)
    }

    /// Only the first is connected.
    func adapter(ear: Ear) -> ManagementAdapter {
        let link = ManagementLink(socket: Socket(owning: unusedEnd.withLock { $0.take() } ?? -1), ear: ear)
        return ManagementAdapter(link, adapter: nil, settings: RadioSettings(), ear: ear)
    }

    /// Those since the last call, without the reads, which a timer may add at any time.
    func takeCommands() -> [(opcode: UInt16, parameters: [UInt8])] {
        script.withLock { script in
            defer { script.commands = [] }
            return script.commands.filter { ![0x0003, 0x0004, 0x003D].contains($0.opcode) }
        }
    }

    func event(_ code: UInt16, _ parameters: [UInt8] = []) -> [UInt8] {
        PacketWriter().uint16(code).uint16(index).uint16(parameters.count).bytes(parameters).packet
    }

    func settingsEvent(_ settings: AdapterSettings) -> [UInt8] {
        event(0x0006, PacketWriter().uint32(settings.rawValue).packet)
    }

    func send(_ packet: [UInt8]) {
        script.withLock { send(packet, following: &$0) }
    }

    private func send(_ packet: [UInt8], following script: inout Script) {
        if case .settings(let new)? = try? ManagementEvent.read(packet).event { script.settings = new }
        Glibc.send(end, packet, packet.count, Int32(MSG_NOSIGNAL))
    }

    private func serve() {
        var packet = [UInt8](repeating: 0, count: 512)
        while case let count = recv(end, &packet, 512, 0), count >= 6 {
            let opcode = UInt16(packet[0]) | UInt16(packet[1]) << 8
            script.withLock { script in
                script.commands.append((opcode, Array(packet[6..<count])))
                if let event = script.interruptions.removeValue(forKey: opcode) { send(event, following: &script) }
                if let delay = script.delays[opcode] { clock.advance(by: delay) }
                let status = script.refusals[opcode] ?? .success
                let answer = PacketWriter().uint16(opcode).byte(status.code).bytes(values(opcode, script)).packet
                send([1, 0] + packet[2..<4] + [UInt8(answer.count), 0] + answer, following: &script)
            }
        }
    }

    private func values(_ opcode: UInt16, _ script: Script) -> [UInt8] {
        switch opcode {
        case 0x0003: PacketWriter().uint16(1).uint16(index).packet
        case 0x0004:
            PacketWriter().bytes(Samples.bytes("010000000000 0b 0000")).uint32(script.supportsLowEnergy ? 0xFFFF : 1)
                .uint32(script.settings.rawValue).packet
        case 0x003D: Samples.bytes("ff000000 1f 1f 06 00")
        case 0x0052: [7, 0]
        case 0x0054: Samples.bytes("06 ee 1f 1f")
        default: []
        }
    }
}
