import CercaBase
import CercaHTTPClient

/// Shares this machine's position whenever its folder holds a link, and follows as links are joined and left.
package struct LocationSharing: Sendable {
    private let folder: LocationFolder
    private let receiver: GPSDaemon
    private let http: HTTPClient
    private let clock: any WallClock
    private let logger: Logger

    package init(folder: LocationFolder, receiver: GPSDaemon, http: HTTPClient, clock: any WallClock, logger: Logger) {
        self.folder = folder
        self.receiver = receiver
        self.http = http
        self.clock = clock
        self.logger = logger
    }

    /// Until cancelled. While another process shares from the same folder, it waits its turn.
    package func run() async {
        var logged: String?
        repeat {
            do {
                guard let link = try folder.link(), let claim = folder.claim() else { continue }
                defer { withExtendedLifetime(claim) {} }
                try await share(over: link)
            } catch {
                guard !Task.isCancelled, logged != "\(error)" else { continue }
                logged = "\(error)"
                logger.log(.error, "the queue of positions failed", ["cause": "\(error)"])
            }
        } while (try? await Task.sleep(for: .seconds(1))) != nil
    }

    private func share(over link: DeviceLink) async throws {
        let queue = try await folder.queue()
        let interval = try await queue.status(of: link, isRunning: true).intervalSeconds
        let relay = Relay(link: link, queue: queue, interval: .seconds(interval), clock: clock, logger: logger)
        try await withThrowingTaskGroup { group in
            group.addTask { try await relay.record(from: receiver) }
            group.addTask { try await relay.send(with: http) }
            group.addTask { while try folder.link() == link { try await Task.sleep(for: .seconds(1)) } }
            try await group.next()
            group.cancelAll()
        }
        // A point may have been recorded between the leaving and this.
        if try folder.link() == nil { try await queue.erase() }
    }
}
