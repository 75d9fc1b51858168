import CercaLibBluetooth
import Glibc

/// The management socket, which runs one command at a time.
final class ManagementLink {
    typealias Answer = (status: ManagementStatus, values: ArraySlice<UInt8>)

    /// A command waits its turn behind bluetoothd's, and the kernel gives the controller 2 s for each step.
    private static let answerLimit = Duration.seconds(15)

    let socket: Socket
    /// Gets all but the answers to commands, even while one is awaited. It must run no command itself.
    var handler: (_ adapter: UInt16, ManagementEvent) -> Void = { _, _ in }
    private let ear: Ear
    private var awaited: (adapter: UInt16, opcode: UInt16)?
    private var answer: Answer?

    init(socket: Socket, ear: Ear) {
        self.socket = socket
        self.ear = ear
        // The kernel drops events that do not fit, and a flood of reports must not crowd out a change of settings.
        try? socket.setOption(level: SOL_SOCKET, name: SO_RCVBUFFORCE, to: Int32(1 << 20))
    }

    convenience init(ear: Ear) throws(RadioProblem) {
        do {
            let socket = try Socket(hciChannel: HCI_CHANNEL_CONTROL, adapter: ManagementCommand.noAdapter)
            self.init(socket: socket, ear: ear)
        } catch {
            throw error.problem("cannot open the Bluetooth management socket")
        }
    }

    /// Throws only what makes every further command pointless.
    @discardableResult
    func run(_ command: ManagementCommand, on adapter: UInt16) throws(RadioProblem) -> Answer {
        (awaited, answer) = ((adapter, command.opcode), nil)
        defer { awaited = nil }
        do {
            try socket.send(command.packet(for: adapter))
        } catch {
            guard error.code == ENETDOWN else { throw error.problem("cannot write to the management socket") }
            return (.notPowered, [])
        }
        var patience = Patience(Self.answerLimit)
        while patience.wait(for: socket.readable) {
            try receive()
            guard let answer else { continue }
            if answer.status == .permissionDenied { throw .notPermitted }
            if answer.status == .invalidAdapter { throw .noAdapter }
            return answer
        }
        throw .failed("the kernel did not answer command \(command.opcode.hexCode)")
    }

    func read<Value>(
        _ command: ManagementCommand, on adapter: UInt16, as parse: (ArraySlice<UInt8>) throws -> Value
    ) throws(RadioProblem) -> Value {
        let (status, values) = try run(command, on: adapter)
        guard status == .success else { throw status.problem("describe the adapter") }
        guard let value = try? parse(values) else { throw .failed("the kernel's description makes no sense") }
        return value
    }

    func adapters() throws(RadioProblem) -> [UInt16] {
        try read(.readAdapters, on: ManagementCommand.noAdapter) { values in
            var reader = PacketReader(values)
            return try (0..<reader.uint16()).map { _ in try reader.uint16() }.sorted()
        }
    }

    /// Takes in a bounded amount, so that a flood cannot hold up a withdrawal.
    func receive() throws(RadioProblem) {
        for _ in 0..<256 {
            guard let packet = try nextPacket() else { return }
            switch try? ManagementEvent.read(packet) {
            case (let adapter, .answer(let opcode, let status, let values))?:
                if let awaited, awaited == (adapter, opcode) { answer = (status, values) }
            case (let adapter, let event)?:
                handler(adapter, event)
            case nil:
                ear.countMalformed()
            }
        }
    }

    private func nextPacket() throws(RadioProblem) -> [UInt8]? {
        do {
            return try socket.receive()
        } catch {
            throw error.problem("cannot read from the management socket")
        }
    }
}
