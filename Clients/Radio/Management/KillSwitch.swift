import CercaBase
import FoundationEssentials
import Glibc

/// Tells an adapter that rfkill has blocked from one that is merely off, which the management socket does not.
final class KillSwitch {
    private let events = open("/dev/rfkill", O_RDONLY | O_NONBLOCK | O_CLOEXEC)

    deinit {
        if events >= 0 { close(events) }
    }

    var source: pollfd? { events < 0 ? nil : pollfd(fd: events, events: Int16(POLLIN), revents: 0) }

    /// Whether any switch has moved since the last call.
    func hasChanged() -> Bool {
        var event: UInt64 = 0
        var count = 0
        while events >= 0, read(events, &event, 8) > 0 { count += 1 }
        return count > 0
    }

    static func isBlocking(_ adapter: UInt16) -> Bool {
        let folder = "/sys/class/bluetooth/hci\(adapter)"
        let entries = (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
        let files = entries.filter { $0.hasPrefix("rfkill") }.flatMap { ["\($0)/soft", "\($0)/hard"] }
        return files.contains { (try? File.read("\(folder)/\($0)", limit: 4096))?.first == UInt8(ascii: "1") }
    }
}
