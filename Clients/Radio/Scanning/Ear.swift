import CercaBase

/// Where an adapter puts what it hears. It outlives adapters, and so do its counts.
final class Ear {
    private(set) var window: ScanWindow?
    /// Tells one scan from the next.
    private(set) var scanNumber = 0
    private(set) var end: Deadline?
    private(set) var malformedPackets = 0
    private(set) var droppedBeacons = 0
    private var readsStart: Deadline?
    private let clock: any WallClock

    init(clock: any WallClock) {
        self.clock = clock
    }

    func open(for kind: BeaconKind, during duration: Duration) {
        let length = duration.clamped(to: .zero...Duration.days(1))
        window = ScanWindow(kind: kind)
        scanNumber += 1
        end = .now + length
        // Connecting interrupts listening. By this time, too, scan responses have made some connections needless.
        readsStart = .now + length / 4
    }

    func close() -> [Reception] {
        guard let (receptions, dropped) = window?.outcome else { return [] }
        (window, end, readsStart) = (nil, nil, nil)
        droppedBeacons += dropped
        return receptions
    }

    func hear(_ report: Report) {
        do {
            try window?.hear(report, at: clock.now)
        } catch {
            countMalformed()
        }
    }

    func countMalformed() {
        malformedPackets += 1
    }

    /// When to come back for `takePeerToRead`, if it is too early now.
    var nextRead: Deadline? { readsStart.flatMap { $0.hasPassed ? nil : $0 } }

    func takePeerToRead() -> DeviceAddress? {
        nextRead == nil ? window?.takePeerToRead() : nil
    }

    /// Takes a packet from a device that was asked for its identifier, and says whether that ends the read.
    func hear(answer packet: ArraySlice<UInt8>, from peer: DeviceAddress) -> Bool {
        let answer = try? IdentifierRead.answer(in: packet)
        if answer == nil { countMalformed() }
        if case .identifier(let identifier) = answer { window?.learn(identifier, from: peer) }
        return answer != .unrelated
    }
}
