import CercaBase
import Glibc

/// A file that names our monitor while there is one. A monitor outlives its process, and the kernel does not say whose
/// it is, so only this lets the next process remove it without touching another program's.
struct MonitorNote {
    private let path: String
    /// Handles start again after a reboot, and when the adapter is plugged in anew.
    private let lifetime: String

    init(path: String, lifetime: String) {
        self.path = path
        self.lifetime = lifetime
    }

    /// In memory, since it is written at every scan.
    init?(adapter: UInt16) {
        var device = stat()
        guard stat("/sys/class/bluetooth/hci\(adapter)", &device) == 0,
            let boot = try? File.read("/proc/sys/kernel/random/boot_id", limit: 64)
        else { return nil }
        let path = "/dev/shm/cerca-monitor-hci\(adapter)-\(geteuid())"
        self.init(path: path, lifetime: "\(boot.prefix(36).text)/\(device.st_ino)")
    }

    func read() -> UInt16? {
        // Anyone can put a file in that folder.
        var file = stat()
        guard lstat(path, &file) == 0, file.st_uid == geteuid(), file.st_mode & S_IFMT == S_IFREG else { return nil }
        let words = (try? File.read(path, limit: 128))?.text.split(separator: " ") ?? []
        guard words.count == 2, words[0] == lifetime, let handle = UInt16(words[1]), handle != 0 else { return nil }
        return handle
    }

    /// Listening matters more than tidying up, so a failure is no error.
    func write(_ handle: UInt16) {
        remove()
        try? File.createPrivate(Array("\(lifetime) \(handle)".utf8), at: path)
    }

    func remove() {
        unlink(path)
    }
}
