import CercaBase
import CercaLibBluetooth
import Glibc

/// Puts the radio's thread to sleep until there is something to do.
final class Alarm: Sendable {
    private let bell = eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK))
    // The timeout of poll stops while the machine sleeps. This timer does not, so it fires on waking.
    private let timer = timerfd_create(CLOCK_BOOTTIME, Int32(TFD_CLOEXEC | TFD_NONBLOCK))

    deinit {
        close(bell)
        close(timer)
    }

    var isUsable: Bool { bell >= 0 && timer >= 0 }

    /// From any thread.
    func ring() {
        eventfd_write(bell, 1)
    }

    func wait(for sources: [pollfd], until deadline: Deadline) {
        let milliseconds = Int(clamping: max((deadline - .now).wholeMilliseconds, 0)) + 1
        let delay = timespec(tv_sec: milliseconds / 1000, tv_nsec: milliseconds % 1000 * 1_000_000)
        var setting = itimerspec(it_interval: timespec(), it_value: delay)
        timerfd_settime(timer, 0, &setting, nil)
        var watched = sources + [bell, timer].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
        poll(&watched, nfds_t(watched.count), -1)
        var rings: eventfd_t = 0
        eventfd_read(bell, &rings)
    }
}
