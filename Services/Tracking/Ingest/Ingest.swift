import CercaBase
import CercaStorage
import CercaTrackingAPI

/// Takes what a device sent, in one transaction and with no look at the accounts.
struct Ingest: Sendable {
    /// A device's last contact is written no more often than this, which saves most reports a statement.
    private static let contactStep = Duration.seconds(20)
    private static let device: SQL = """
        SELECT \(Positions.Sender.columns), devices.id AS device_id, devices.seen_at, networks.interval_seconds
        FROM devices JOIN members ON members.id = devices.member_id JOIN networks ON networks.id = members.network_id
        """

    let tracking: Tracking

    init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    /// Returns once the points are on disk. Nil if no device has that token.
    func take(_ delivery: Delivery, token: String) async throws -> FixReceipt? {
        let digest = Devices.digest(of: token)
        return try await tracking.database.write { transaction in
            if transaction.dialect == .postgres {
                // A statement of its own, so that the next one sees what the last holder of the lock wrote.
                try transaction.execute(
                    "SELECT 1 FROM members WHERE id = (SELECT member_id FROM devices WHERE digest = \(digest)) FOR NO KEY UPDATE"
                )
            }
            guard let row = try transaction.rows("\(Self.device) WHERE digest = \(digest)").first else { return nil }
            let sender = try Positions.Sender(row)
            var reports = delivery.reports
            for index in reports.indices { reports[index].origin.recorder = try row.get("device_id") }
            var tally = try Positions(tracking).store(reports, of: sender, from: .device, in: transaction)
            tally.troubles.merge(delivery.troubles, uniquingKeysWith: +)
            try note(tally, of: row.get("device_id"), lastSeen: row.get("seen_at"), in: transaction)
            return FixReceipt(
                stored: tally.stored, setAside: tally.setAside, intervalSeconds: try row.get("interval_seconds"),
                isSharing: sender.member.sharing == .on)
        }
    }

    /// The interval of the device's network, in seconds. Nil if no device has that token.
    func interval(for token: String) async throws -> Int? {
        try await tracking.database.read {
            try $0.rows("\(Self.device) WHERE digest = \(Devices.digest(of: token))").first?.get(
                "interval_seconds", as: Int.self)
        }
    }

    private func note(_ tally: Tally, of device: Int, lastSeen: Instant?, in transaction: Transaction) throws {
        let now = tracking.now
        if lastSeen.map({ now - $0 >= Self.contactStep }) ?? true {
            try transaction.execute("UPDATE devices SET seen_at = \(now) WHERE id = \(device)")
        }
        for (trouble, times) in tally.troubles {
            try transaction.execute(
                """
                INSERT INTO device_troubles AS old VALUES (\(device), \(trouble.rawValue), \(times), \(now))
                ON CONFLICT (device_id, reason) DO UPDATE SET times = old.times + excluded.times, last_at = excluded.last_at
                """)
        }
    }
}
