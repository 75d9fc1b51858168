extension CellScanner {
    /// Consumes the rest of `7:05`, `7h05`, `070500` or `07:05:00.250 p. m.`, and gives milliseconds since midnight.
    mutating func timeOfDay(startingWith first: Digits) -> Int? {
        var (hour, minute, second) = (first.value, 0, 0)
        if first.count == 6 {
            (hour, minute, second) = (first.value / 10_000, first.value / 100 % 100, first.value % 100)
        } else {
            guard first.count <= 2, skip(":") || skip("h"), let minutes = twoDigits() else { return nil }
            minute = minutes
        }
        let hasSeconds = skip(":")
        if hasSeconds {
            guard let seconds = twoDigits() else { return nil }
            second = seconds
        }
        let fraction = hasSeconds || first.count == 6 ? milliseconds() : 0
        if let isAfternoon = meridiem() {
            guard (1...12).contains(hour) else { return nil }
            hour = hour % 12 + (isAfternoon ? 12 : 0)
        }
        guard hour < 24, minute < 60, second < 60 else { return nil }
        return ((hour * 60 + minute) * 60 + second) * 1000 + fraction
    }

    /// Consumes `Z`, `UTC`, `-06:00`, `+0530` or `GMT-3` if one comes next. False when it is malformed.
    mutating func readZone(into offset: inout Duration?) -> Bool {
        skipSpaces()
        if skip("z") {
            offset = .zero
        } else if isAtLetter {
            var ahead = self
            guard ["utc", "gmt"].contains(ahead.word()) else { return true }
            self = ahead
            offset = .zero
            skipSpaces()
        }
        let isBehind = skipBeforeDigit("-")
        guard isBehind || skipBeforeDigit("+") else { return true }
        let first = digits()
        let hours = first.count == 4 ? first.value / 100 : first.value
        guard [1, 2, 4].contains(first.count), hours <= 14,
            let minutes = first.count == 4 ? first.value % 100 : skip(":") ? twoDigits() : 0, minutes < 60
        else { return false }
        offset = .seconds((hours * 60 + minutes) * (isBehind ? -60 : 60))
        return true
    }

    private mutating func twoDigits() -> Int? {
        let digits = digits()
        return digits.count == 2 ? digits.value : nil
    }

    /// Consumes `AM`, `pm` or `p. m.` and tells whether it means the afternoon.
    mutating func meridiem() -> Bool? {
        var ahead = self
        ahead.skipSpaces()
        let isAfternoon = ahead.skip("p")
        guard isAfternoon || ahead.skip("a") else { return nil }
        _ = ahead.skip(".")
        ahead.skipSpaces()
        guard ahead.word() == "m" else { return nil }
        _ = ahead.skip(".")
        self = ahead
        return isAfternoon
    }
}
