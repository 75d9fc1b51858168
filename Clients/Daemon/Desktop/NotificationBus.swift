import CercaBase
import CercaLibSystemd

/// One connection to the desktop's notification service. Every call blocks.
final class NotificationBus {
    private static let interface = "org.freedesktop.Notifications"

    private var bus: OpaquePointer?

    /// The address is passed in because sd-bus ignores the environment of a program that has file capabilities.
    init(address: String) throws(Failure) {
        try check(sd_bus_new(&bus))
        try check(sd_bus_set_address(bus, address))
        try check(sd_bus_set_bus_client(bus, 1))
        try check(sd_bus_set_method_call_timeout(bus, 10_000_000))
        try check(sd_bus_start(bus))
    }

    deinit {
        sd_bus_close_unref(bus)
    }

    func greet() throws(Failure) {
        try check(bus.map(cerca_bus_greet_notifications))
    }

    /// Gives the notification's id.
    func notify(_ title: String, body: String, action: String, isUrgent: Bool) throws(Failure) -> UInt32 {
        var id: UInt32 = 0
        try check(sd_bus_match_signal(bus, nil, Self.interface, nil, Self.interface, nil, nil, nil))
        try check(bus.map { cerca_bus_notify($0, title, body, action, isUrgent ? 2 : 1, &id) })
        return id
    }

    /// False if the notification is closed, the desktop ends or the time passes first.
    func awaitClick(on id: UInt32, for limit: Duration) -> Bool {
        let deadline = ContinuousClock.now + limit
        while ContinuousClock.now < deadline {
            var message: OpaquePointer?
            let progress = sd_bus_process(bus, &message)
            defer { sd_bus_message_unref(message) }
            guard progress > 0 || (progress == 0 && sd_bus_wait(bus, 3_600_000_000) >= 0) else { return false }
            var about: UInt32 = 0
            guard let message, sd_bus_message_read_basic(message, CChar(UInt8(ascii: "u")), &about) > 0, about == id
            else { continue }
            if sd_bus_message_is_signal(message, Self.interface, "ActionInvoked") > 0 { return true }
            if sd_bus_message_is_signal(message, Self.interface, "NotificationClosed") > 0 { return false }
        }
        return false
    }

    private func check(_ result: Int32?) throws(Failure) {
        if let result, result < 0 { throw Failure("no desktop takes notifications", errno: -result) }
    }
}
