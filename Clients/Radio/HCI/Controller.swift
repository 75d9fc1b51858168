import CercaBase
import CercaLibBluetooth
import Glibc

/// A link to a controller, which runs one command at a time.
final class Controller {
    enum Input {
        case event(HCIEvent)
        case data(handle: UInt16, isContinuation: Bool, bytes: ArraySlice<UInt8>)
        case malformed
    }

    typealias Answer = (status: UInt8, values: ArraySlice<UInt8>)

    static let answerLimit = Duration.seconds(5)

    let socket: Socket
    /// Gets all but the answers to commands, even while one is awaited. It must run no command itself.
    var handler: (Input) -> Void = { _ in }
    private(set) var lastAnswer = Deadline.now
    private let isStream: Bool
    private var framer = H4Framer()
    private var awaited: UInt16?
    private var answer: Answer?

    init(socket: Socket, isStream: Bool) {
        self.socket = socket
        self.isStream = isStream
    }

    convenience init(socketAt path: String) throws(RadioProblem) {
        do {
            self.init(socket: try Socket(connectedTo: path), isStream: true)
        } catch {
            throw error.problem("cannot connect to \(path)")
        }
    }

    /// The kernel grants this only while the adapter is off.
    convenience init(userChannel index: UInt16) throws(RadioProblem) {
        do {
            self.init(socket: try Socket(hciChannel: HCI_CHANNEL_USER, adapter: index), isStream: false)
        } catch {
            throw error.problem("cannot take over hci\(index)")
        }
    }

    /// Throws if the controller refuses.
    @discardableResult
    func run(_ command: HCICommand) throws(RadioProblem) -> ArraySlice<UInt8> {
        let (status, values) = try attempt(command)
        guard status == 0 else {
            throw .failed("the controller refused command \(command.opcode.hexCode) with status \(status.hexCode)")
        }
        return values
    }

    @discardableResult
    func attempt(_ command: HCICommand, within limit: Duration = answerLimit) throws(RadioProblem) -> Answer {
        (awaited, answer) = (command.opcode, nil)
        defer { awaited = nil }
        try send(command.packet)
        var patience = Patience(limit)
        while patience.wait(for: socket.readable) {
            try receive()
            guard let answer else { continue }
            lastAnswer = .now
            return answer
        }
        throw .failed("the controller stopped answering")
    }

    func send(_ packet: [UInt8]) throws(RadioProblem) {
        do {
            try socket.send(packet)
        } catch {
            throw error.problem("cannot write to the controller")
        }
    }

    /// Takes in a bounded amount, so that a flood cannot hold up a rotation.
    func receive() throws(RadioProblem) {
        for _ in 0..<16 {
            guard let bytes = try read() else { return }
            framer.append(bytes)
            while let packet = try nextPacket() { try take(packet) }
        }
    }

    private func read() throws(RadioProblem) -> [UInt8]? {
        do {
            return try socket.receive()
        } catch {
            throw error.problem("cannot read from the controller")
        }
    }

    private func nextPacket() throws(RadioProblem) -> H4Packet? {
        do {
            if let packet = try framer.next() { return packet }
            if isStream || framer.isEmpty { return nil }
        } catch {}
        handler(.malformed)
        framer = H4Framer()
        // The kernel delivers whole packets, so the next one is unharmed. A stream has lost its place.
        guard isStream else { return nil }
        throw .failed("the controller sent bytes that are not HCI")
    }

    private func take(_ packet: H4Packet) throws(RadioProblem) {
        switch packet {
        case .event(let code, let parameters):
            switch try? HCIEvent(code: code, parameters: parameters) {
            case .answer(let opcode, let status, let values): if opcode == awaited { answer = (status, values) }
            case .hardwareError: throw .failed("the controller reported a hardware error")
            case let event?: handler(.event(event))
            case nil: handler(.malformed)
            }
        case .data(let handle, let isContinuation, let bytes):
            handler(.data(handle: handle, isContinuation: isContinuation, bytes: bytes))
        case .other:
            break
        }
    }
}
