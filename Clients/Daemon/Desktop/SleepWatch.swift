import CercaBase
import CercaLibSystemd
import Dispatch
import Glibc

/// Has logind put off a suspend until the beacon is withdrawn. Otherwise the kernel could freeze the daemon first, and
/// send the old payload on waking, wherever the laptop then is. With no logind it does nothing.
enum SleepWatch {
    static func start(
        environment: [String: String], _ prepare: @escaping @Sendable (_ isGoingToSleep: Bool) async -> Void
    ) {
        let address = environment["DBUS_SYSTEM_BUS_ADDRESS"] ?? "unix:path=/run/dbus/system_bus_socket"
        Task { await onOwnThread { try? watch(Bus(address: address), prepare) } }
    }

    private static func watch(_ bus: Bus, _ prepare: @escaping @Sendable (Bool) async -> Void) throws(Failure) {
        try bus.subscribe(to: "org.freedesktop.login1.Manager", of: "org.freedesktop.login1")
        var delay = bus.handle.map(cerca_bus_delay_sleep) ?? -1
        defer { close(delay) }
        while let signal = bus.nextSignal(carrying: "b") {
            guard signal.name == "PrepareForSleep" else { continue }
            let prepared = DispatchSemaphore(value: 0)
            Task {
                await prepare(signal.value != 0)
                prepared.signal()
            }
            prepared.wait()
            close(delay)
            delay = signal.value != 0 ? -1 : bus.handle.map(cerca_bus_delay_sleep) ?? -1
        }
    }
}
