import CercaBase

/// How handshakes become contacts, and matched contacts become exposure days. The defaults are Applacovid's.
public struct ExposureRules: Hashable, Codable, Sendable {
    public static let windowLength = Duration.minutes(5)
    public static let windowsPerContact = 3
    /// A day longer ago than this raises no warning.
    public static let warningDays = 10

    /// A window is near when its mean attenuation is strictly below this many dB.
    public var attenuationThreshold: Double
    /// How many near windows in one UTC day, with any infected people, make an exposure day.
    public var windowsForExposure: Int
    /// How many of a contact's three windows make it long rather than brief.
    public var windowsForLongContact: Int

    public init(attenuationThreshold: Double = 73, windowsForExposure: Int = 3, windowsForLongContact: Int = 2) {
        self.attenuationThreshold = attenuationThreshold
        self.windowsForExposure = windowsForExposure
        self.windowsForLongContact = windowsForLongContact
    }

    /// One contact for each identifier, oldest first. The original apps keep only those with a near window.
    public func contacts(from handshakes: some Sequence<Handshake>) -> [Contact] {
        Dictionary(grouping: handshakes.lazy.filter { $0.rssi != Handshake.noReading }, by: \.ephID)
            .values.compactMap(contact)
            .sorted { $0.date < $1.date }
    }

    public func classify(_ contact: Contact) -> ContactClass {
        if contact.nearWindows >= windowsForLongContact { return .nearAndLong }
        return contact.heardWindows >= windowsForLongContact ? .farAndLong : .farAndBrief
    }

    /// How many of the contacts are of each class.
    public func tally(_ contacts: some Sequence<Contact>) -> [ContactClass: Int] {
        let none = Dictionary(uniqueKeysWithValues: ContactClass.allCases.map { ($0, 0) })
        return contacts.reduce(into: none) { $0[classify($1), default: 0] += 1 }
    }

    /// The days, oldest first, on which contacts with infected people add up to an exposure.
    public func exposureDays(matched contacts: some Sequence<Contact>, today: UTCDay) -> [UTCDay] {
        let windows = contacts.reduce(into: [:]) { $0[$1.date.day, default: 0] += $1.nearWindows }
        let earliest = today.advanced(by: -Self.warningDays)
        return windows.filter { $0.key >= earliest && $0.value >= max(windowsForExposure, 1) }.keys.sorted()
    }

    private func contact(from group: [Handshake]) -> Contact? {
        guard let first = group.min(by: { $0.time < $1.time }) else { return nil }
        let windows = Dictionary(grouping: group) {
            ($0.time - first.time).wholeMilliseconds / Self.windowLength.wholeMilliseconds
        }
        let heard = windows.filter { $0.key < Self.windowsPerContact }.values
        return Contact(
            date: first.time.roundedDown(to: ReleaseTime.period), ephID: first.ephID,
            nearWindows: heard.count(where: isNear), heardWindows: heard.count)
    }

    private func isNear(_ window: [Handshake]) -> Bool {
        let total = window.reduce(0) { $0 + $1.attenuation }
        return Double(total) / Double(window.count) < attenuationThreshold
    }
}
