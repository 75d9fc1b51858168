import CercaBase
import CercaCommands
import CercaHTTPClient
import Glibc

/// Everything that location sharing keeps. It is a folder of its own, which exposure notification never opens.
package struct LocationFolder: Sendable {
    /// A lock on the folder, for as long as this value or its process lives. The one sender holds it exclusively.
    final class Claim: Sendable {
        private let descriptor: Int32

        fileprivate init?(_ folder: String, as kind: Int32) {
            descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
            guard flock(descriptor, kind | LOCK_NB) == 0 else { return nil }
        }

        deinit {
            close(descriptor)
        }
    }

    private let path: String
    private var linkPath: String { path + "/link" }

    package init(in dataFolder: String) {
        path = dataFolder + "/location"
    }

    /// Nil until a link is joined.
    package func link() throws(Failure) -> DeviceLink? {
        try File.exists(linkPath) ? DeviceLink(File.read(linkPath, limit: 4096).text) : nil
    }

    /// Tries the link, and keeps it. Points that waited under another device's link are erased.
    package func join(_ link: DeviceLink, with http: HTTPClient) async throws {
        let interval: Duration
        do {
            interval = try await link.send([], with: http)
        } catch {
            throw Failure(error.cause)
        }
        try File.createPrivateFolder(path)
        if (try? self.link())?.isSameDevice(as: link) != true { try await leave() }
        try await queue().note(interval: interval)
        unlink(linkPath)
        try File.createPrivate(Array(link.text.utf8), at: linkPath)
    }

    /// Forgets the link, and erases the points that were not sent.
    package func leave() async throws {
        guard File.exists(path) else { return }
        guard unlink(linkPath) == 0 || errno == ENOENT else { throw Failure("cannot remove \(linkPath)", errno: errno) }
        try await queue().erase()
    }

    /// Nil until a link is joined.
    package func status() async throws -> LocationStatus? {
        guard let link = try link() else { return nil }
        // Shared, so that two who ask at once do not take each other for the sender.
        let isRunning = Claim(path, as: LOCK_SH) == nil
        return try await queue().status(of: link, isRunning: isRunning)
    }

    /// It calls the service. There are no findings until a link is joined.
    package func examine(with http: HTTPClient) async -> [Finding] {
        do {
            guard let link = try link(), let status = try await status() else { return [] }
            let fault =
                File.isShared(linkPath)
                ? "Others can read \(linkPath). Run: chmod 600 \(linkPath)"
                : status.running ? nil : LocationStatus.notRunning
            var findings = [
                Finding("location", isHealthy: fault == nil, fault ?? "\(status.queued.counting("position")) waiting")
            ]
            if status.running {
                let problem = status.receiverProblem
                findings.append(Finding("gpsd", isHealthy: problem == nil, problem ?? "it gives positions"))
            }
            return findings + [await reach(link, with: http)]
        } catch {
            return [Finding("location", isHealthy: false, "\(error)")]
        }
    }

    private func reach(_ link: DeviceLink, with http: HTTPClient) async -> Finding {
        do {
            _ = try await link.send([], with: http)
            return Finding("tracking service", isHealthy: true, "\(link.server) knows this device")
        } catch {
            return Finding("tracking service", isHealthy: false, error.cause)
        }
    }

    func queue() async throws -> PointQueue { try await PointQueue(path: path + "/queue.sqlite") }

    /// Nil while another holds it.
    func claim() -> Claim? { Claim(path, as: LOCK_EX) }
}
