import CercaBase
import CercaLibSystemd

/// One connection to D-Bus. Every call blocks.
final class Bus {
    private(set) var handle: OpaquePointer?

    /// The address is passed in because sd-bus ignores the environment of a program that has file capabilities.
    init(address: String) throws(Failure) {
        try check(sd_bus_new(&handle))
        try check(sd_bus_set_address(handle, address))
        try check(sd_bus_set_bus_client(handle, 1))
        try check(sd_bus_set_method_call_timeout(handle, 10_000_000))
        try check(sd_bus_start(handle))
    }

    deinit {
        sd_bus_close_unref(handle)
    }

    func subscribe(to interface: String, of sender: String) throws(Failure) {
        try check(sd_bus_match_signal(handle, nil, sender, nil, interface, nil, nil, nil))
    }

    /// The next signal's name and its first value, which is a `u` or a `b`. Nil once the bus or the time has ended.
    func nextSignal(carrying type: Unicode.Scalar, until deadline: ContinuousClock.Instant? = nil) -> (
        name: String, value: UInt32
    )? {
        while deadline.map({ .now < $0 }) ?? true {
            var message: OpaquePointer?
            let progress = sd_bus_process(handle, &message)
            defer { sd_bus_message_unref(message) }
            guard progress > 0 || (progress == 0 && sd_bus_wait(handle, 3_600_000_000) >= 0) else { return nil }
            var value: UInt32 = 0
            // One that is addressed to us alone could be from anyone, whatever we subscribed to.
            guard let message, sd_bus_message_is_signal(message, nil, nil) > 0,
                let name = sd_bus_message_get_member(message),
                type == "u" || sd_bus_message_get_destination(message) == nil,
                sd_bus_message_read_basic(message, CChar(UInt8(ascii: type)), &value) > 0
            else { continue }
            return (String(cString: name), value)
        }
        return nil
    }

    func check(_ result: Int32?) throws(Failure) {
        if let result, result < 0 { throw Failure("D-Bus", errno: -result) }
    }
}
