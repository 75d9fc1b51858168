/// One read of an iPhone's identifier, from connecting to disconnecting. Each step waits for an event, not in a call.
final class HCIRead {
    private enum Step: Equatable {
        case connecting
        case cancelling
        case connected(UInt16)
        case asking(UInt16)
        case answered(UInt16)
        case disconnecting(UInt16)
        case over
    }

    private(set) var deadline = Deadline.now + IdentifierRead.timeLimit
    private let peer: DeviceAddress
    private let ear: Ear
    private var step = Step.connecting
    private var frames = L2CAPFrames()
    private var isAbandoned = false

    init(peer: DeviceAddress, ear: Ear) {
        self.peer = peer
        self.ear = ear
    }

    var isOver: Bool { step == .over }
    /// Meanwhile a controller keeps its address, and many cannot scan.
    var isConnecting: Bool { step == .connecting || step == .cancelling }

    /// Whether an event has left something for `advance` to do.
    var isDue: Bool {
        switch step {
        case .connected, .answered, .over: true
        default: deadline.hasPassed
        }
    }

    func take(_ input: Controller.Input) {
        switch (input, step) {
        case (.event(.connection(let handle)), .connecting), (.event(.connection(let handle)), .cancelling):
            step = handle.map { .connected($0) } ?? .over
        case (.event(.disconnection(let handle)), _):
            if [.connected(handle), .asking(handle), .answered(handle), .disconnecting(handle)].contains(step) {
                step = .over
            }
        case (.data(let handle, let isContinuation, let bytes), .asking(let own)) where handle == own:
            do {
                guard let packet = try frames.add(bytes, isContinuation: isContinuation) else { return }
                if ear.hear(answer: packet, from: peer) { step = .answered(handle) }
            } catch {
                ear.countMalformed()
            }
        default:
            break
        }
    }

    func advance(on controller: Controller, abandoning: Bool) throws(RadioProblem) {
        isAbandoned = isAbandoned || abandoning || deadline.hasPassed
        switch step {
        case .connecting where isAbandoned:
            wait(in: .cancelling)
            // It is refused if the connection has just been made, and then that event is on its way.
            try controller.attempt(.cancelConnecting)
        case .connected(let handle) where !isAbandoned:
            step = .asking(handle)
            try controller.send(L2CAPFrames.packet(IdentifierRead.request, handle: handle))
        case .asking where !isAbandoned:
            break
        case .connected(let handle), .asking(let handle), .answered(let handle):
            wait(in: .disconnecting(handle))
            if try controller.attempt(.disconnect(handle)).status != 0 { step = .over }
        case .cancelling, .disconnecting:
            if deadline.hasPassed { throw .failed("the controller did not end a connection") }
        case .connecting, .over:
            break
        }
    }

    private func wait(in next: Step) {
        step = next
        deadline = .now + Controller.answerLimit
    }
}
