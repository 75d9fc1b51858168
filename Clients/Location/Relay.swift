import CercaBase
import CercaGeo
import CercaHTTPClient

/// Moves points from gpsd into the queue, and from the queue to the service. Neither half waits for the other.
actor Relay {
    private static let longestRetry = Duration.minutes(1)

    private let link: DeviceLink
    private let queue: PointQueue
    private let clock: any WallClock
    private let logger: Logger
    private var interval: Duration
    private var lastTaken: Instant?
    private var hasNews = false
    /// While the service refuses the token, positions are not collected.
    private var isRevoked = false
    private var receiverProblem: String?
    private var serverProblem: String?

    init(link: DeviceLink, queue: PointQueue, interval: Duration, clock: any WallClock, logger: Logger) {
        self.link = link
        self.queue = queue
        self.interval = interval
        self.clock = clock
        self.logger = logger
    }

    /// Until cancelled, or until the queue fails.
    func record(from receiver: GPSDaemon) async throws {
        while true {
            for await event in receiver.events() {
                switch event {
                case .point(let point):
                    try await note(receiverProblem: nil)
                    try await take(point)
                case .searching:
                    let advice = "check that a receiver is plugged in and can see the sky"
                    try await note(receiverProblem: "gpsd at \(receiver) has no position; \(advice)")
                case .lost(let failure):
                    try await note(receiverProblem: "\(failure); start it, or name another with --gpsd")
                }
            }
            try await Task.sleep(for: .seconds(2))
        }
    }

    /// Until cancelled, or until the queue fails. A point leaves the queue only once the service has it.
    func send(with http: HTTPClient) async throws {
        var retry = Duration.seconds(1)
        while true {
            hasNews = false
            guard let batch = try await queue.next(at: clock.now) else {
                while !hasNews { try await Task.sleep(for: .milliseconds(500)) }
                continue
            }
            if try await deliver(batch, with: http) {
                retry = .seconds(1)
            } else {
                try await Task.sleep(for: retry)
                retry = min(retry * 2, Self.longestRetry)
            }
        }
    }

    private func take(_ point: TrackPoint) async throws {
        // Receivers' times waver by some milliseconds, and one that corrects its date may go back.
        let due = interval - .milliseconds(100)
        if let lastTaken, (lastTaken..<lastTaken + due).contains(point.time) { return }
        guard !isRevoked else { return }
        lastTaken = point.time
        try await queue.add(point, at: clock.now)
        hasNews = true
    }

    private func deliver(_ batch: PointQueue.Batch, with http: HTTPClient) async throws -> Bool {
        let stated: Duration
        do throws(DeviceLink.Refusal) {
            stated = try await link.send(batch.points, with: http)
        } catch {
            try Task.checkCancellation()
            isRevoked = isRevoked || error.isRevoked
            if serverProblem == nil { logger.log(.warning, "positions cannot be sent", ["cause": error.cause]) }
            serverProblem = error.cause
            try await queue.note(serverProblem: error.cause)
            return false
        }
        if serverProblem != nil { logger.log(.info, "positions are being sent again") }
        (isRevoked, serverProblem) = (false, nil)
        try await queue.remove(sent: batch, at: clock.now)
        if stated != interval {
            interval = stated
            try await queue.note(interval: stated)
        }
        return true
    }

    private func note(receiverProblem problem: String?) async throws {
        // Before the first point, the store may still hold the problem of an earlier run.
        guard problem != receiverProblem || (problem == nil && lastTaken == nil) else { return }
        receiverProblem = problem
        if let problem { logger.log(.warning, "there is no position", ["cause": problem]) }
        if problem == nil { logger.log(.info, "gpsd gives positions") }
        try await queue.note(receiverProblem: problem)
    }
}
