import CercaMatching
import CercaStorage

extension Records {
    private static let contactDays = 21

    /// Only the quarter of an hour is in the clear. Sealed: identifier, power, RSSI, milliseconds into that quarter.
    func add(_ handshake: Handshake) throws {
        let epoch = Epoch.start(of: handshake.time)
        let offset = (handshake.time - epoch).wholeMilliseconds
        let signal = [handshake.transmitPower, handshake.rssi].map(UInt8.init(bitPattern:))
        let plain = handshake.ephID.bytes + signal + [UInt8](bigEndian: offset, count: 3)
        let sealed = sealing.seal(plain, context: "handshake \(epoch.milliseconds)")
        try transaction.execute("INSERT INTO handshakes (timestamp, sealed) VALUES (\(epoch), \(sealed))")
    }

    /// Turns the handshakes of finished epochs into contacts, and forgets them.
    func condenseHandshakes(at now: Instant, rules: ExposureRules) throws {
        // A day at a time takes less memory, and splits no group that could match.
        let end = Epoch.start(of: now)
        while let first = try transaction.value("SELECT min(timestamp) FROM handshakes", as: Instant?.self), first < end
        {
            try condenseHandshakes(before: min(first.day.next.start, end), rules: rules)
        }
        try thin("contacts", by: "date", to: SightingLimits.contacts, among: "associated_known_case IS NULL")
    }

    private func condenseHandshakes(before end: Instant, rules: ExposureRules) throws {
        let finished: SQL = "FROM handshakes WHERE timestamp < \(end)"
        let handshakes = try transaction.rows("SELECT timestamp, sealed \(finished)").map(handshake)
        for contact in rules.contacts(from: handshakes) {
            let plain = contact.ephID.bytes + [UInt8(contact.nearWindows), UInt8(contact.heardWindows)]
            let sealed = sealing.seal(plain, context: "contact \(contact.date.milliseconds)")
            try transaction.execute(
                """
                INSERT INTO contacts (date, tag, sealed) VALUES (\(contact.date), \(tag(contact)), \(sealed))
                ON CONFLICT DO NOTHING
                """)
        }
        try transaction.execute("DELETE \(finished)")
    }

    func contacts(onlyMatched: Bool = false) throws -> [Contact] {
        let rows = try transaction.rows(
            "SELECT date, sealed FROM contacts WHERE NOT \(onlyMatched) OR associated_known_case IS NOT NULL")
        return try rows.map { row in
            let date: Instant = try row.get("date")
            return try open(row, context: "contact \(date.milliseconds)") { plain in
                guard plain.count == 18, let ephID = EphID(bytes: plain.prefix(16)) else { return nil }
                return Contact(date: date, ephID: ephID, nearWindows: Int(plain[16]), heardWindows: Int(plain[17]))
            }
        }
    }

    func oldestContact() throws -> Instant? {
        try transaction.value("SELECT min(date) FROM contacts")
    }

    /// Only keys that matched are kept.
    func add(_ match: ContactMatcher.Match, releasedAt release: ReleaseTime) throws {
        let knownCase = try transaction.value(
            """
            INSERT INTO known_cases (batch_timestamp, onset, sealed)
            VALUES (\(release.instant), \(match.key.day), \(sealing.seal(match.key.bytes, context: "known case")))
            RETURNING id
            """, as: Int.self)
        for contact in match.contacts {
            try transaction.execute(
                "UPDATE contacts SET associated_known_case = \(knownCase) WHERE tag = \(tag(contact))")
        }
    }

    func removeExpiredContacts(on today: UTCDay) throws {
        let oldest = today.advanced(by: -Self.contactDays)
        try transaction.execute("DELETE FROM handshakes WHERE timestamp < \(oldest)")
        try transaction.execute("DELETE FROM contacts WHERE date < \(oldest)")
        try transaction.execute("DELETE FROM known_cases WHERE batch_timestamp < \(oldest)")
    }

    private func handshake(in row: Row) throws -> Handshake {
        let epoch: Instant = try row.get("timestamp")
        return try open(row, context: "handshake \(epoch.milliseconds)") { plain in
            guard plain.count == 21, let ephID = EphID(bytes: plain.prefix(16)) else { return nil }
            return Handshake(
                time: epoch + .milliseconds(plain.suffix(3).bigEndianNumber), ephID: ephID,
                transmitPower: Int8(bitPattern: plain[16]), rssi: Int8(bitPattern: plain[17]))
        }
    }

    /// Makes date and identifier unique without showing the identifier. The original apps keep no far contacts, so
    /// one of those must not take the place of a near one.
    private func tag(_ contact: Contact) -> [UInt8] {
        let kind = contact.nearWindows > 0 ? "near" : "far"
        return Array(tags.digest(contact.ephID.bytes + "\(contact.date.milliseconds) \(kind)".utf8).prefix(16))
    }
}
