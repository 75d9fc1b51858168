import CercaBase
import CercaLibSystemd

extension Bus {
    private static let notifications = "org.freedesktop.Notifications"

    func greetNotifications() throws(Failure) {
        try check(handle.map(cerca_bus_greet_notifications))
    }

    /// Gives the notification's id.
    func notify(_ title: String, body: String, action: String, isUrgent: Bool) throws(Failure) -> UInt32 {
        var id: UInt32 = 0
        try subscribe(to: Self.notifications, of: Self.notifications)
        try check(handle.map { cerca_bus_notify($0, title, body, action, isUrgent ? 2 : 1, &id) })
        return id
    }

    /// False if the notification is closed, the desktop ends or the time passes first.
    func awaitClick(on id: UInt32, for limit: Duration) -> Bool {
        let deadline = ContinuousClock.now + limit
        while let signal = nextSignal(carrying: "u", until: deadline) {
            if signal == ("ActionInvoked", id) { return true }
            if signal == ("NotificationClosed", id) { return false }
        }
        return false
    }
}
