import CercaBase
import CercaPages
import CercaPush
import CercaStorage
import CercaText
import CercaTrackingAPI

/// Notices members who are on the map and no longer heard from. A job does it all, so a report pays nothing for it.
package struct Silences: Sendable {
    private static let standardMinutes = 30
    private static let minutes = 2...10_080

    /// What is known of a member who is sharing.
    private struct Contact: Sendable {
        let member: Int
        /// Their last position or heartbeat. Nil if they are not on the map.
        let heardAt: Instant?
        /// Nil if their network wants no such alert.
        let patience: Duration?
        /// The start of the silence that has been raised, and has not ended.
        let silentSince: Instant?

        var hasReturned: Bool { silentSince.flatMap { since in heardAt.map { $0 > since } } ?? false }

        /// When a silence that has yet to be raised is due.
        var deadline: Instant? { silentSince == nil ? heardAt.flatMap { heard in patience.map { heard + $0 } } : nil }
    }

    let tracking: Tracking

    package init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    package func settings(of network: Int) async throws -> AlertSettings {
        let stored: [Int] = try await tracking.database.read {
            try $0.values("SELECT silence_minutes FROM alert_settings WHERE network_id = \(network)")
        }
        return AlertSettings(silenceMinutes: stored.first ?? Self.standardMinutes)
    }

    @discardableResult
    package func set(_ settings: AlertSettings, by administrator: Member) async throws -> AlertSettings {
        guard settings.silenceMinutes == 0 || Self.minutes.contains(settings.silenceMinutes) else {
            throw Mistake(AlertWords.badSilence, field: "silenceMinutes")
        }
        try await tracking.database.write { transaction in
            try transaction.execute(
                """
                INSERT INTO alert_settings VALUES (\(administrator.networkID), \(settings.silenceMinutes))
                ON CONFLICT (network_id) DO UPDATE SET silence_minutes = excluded.silence_minutes
                """)
            try tracking.audit.record(AlertWords.changedSilence, by: administrator.signature, in: transaction)
        }
        return settings
    }

    /// Raises and ends silences. Each is decided again under the member's lock, so two replicas raise one.
    func review() async throws {
        let now = tracking.now
        let due = try await tracking.database.read { transaction in
            try contacts(where: "TRUE", in: transaction).filter {
                $0.hasReturned || $0.deadline.map { $0 <= now } == true
            }
        }
        for id in due.map(\.member) {
            try await tracking.database.write { transaction in
                guard let member = try transaction.lockMember(id),
                    let contact = try contacts(where: "members.id = \(id)", in: transaction).first,
                    let heardAt = contact.heardAt
                else { return }
                if contact.hasReturned {
                    try end(for: member, at: heardAt, in: transaction)
                } else if let deadline = contact.deadline, deadline <= now {
                    try Alerts(tracking).raise(
                        .silence, about: member, at: heardAt, isLate: tracking.isLate(deadline), in: transaction)
                }
            }
        }
    }

    /// Ends the member's silence, if they are in one.
    func end(for member: Member, at time: Instant, in transaction: Transaction) throws {
        let ended: [Int] = try transaction.values(
            """
            UPDATE alerts SET ended_at = \(time)
            WHERE member_id = \(member.id) AND kind = 'silence' AND ended_at IS NULL RETURNING id
            """)
        for id in ended {
            try tracking.push.cancel(topic: Alerts.topic(id), in: transaction)
            try Alerts(tracking).announce(id, about: member, in: transaction)
        }
    }

    private func contacts(where condition: SQL, in transaction: Transaction) throws -> [Contact] {
        try transaction.rows(
            """
            SELECT members.id, interval_seconds, silence_minutes,
                (SELECT max(received_at) FROM points WHERE member_id = members.id AND taken_at = \(SQL.pinTime)) AS reported_at,
                (SELECT max(seen_at) FROM devices WHERE member_id = members.id) AS seen_at,
                (SELECT max(time) FROM alerts WHERE member_id = members.id AND kind = 'silence' AND ended_at IS NULL) AS since
            FROM members JOIN networks ON networks.id = members.network_id
            LEFT JOIN alert_settings ON alert_settings.network_id = networks.id WHERE sharing = 'on' AND \(condition)
            """
        ).map { row in
            let seenAt: Instant? = try row.get("seen_at")
            let minutes = try row.get("silence_minutes", as: Int?.self) ?? Self.standardMinutes
            // Waiting for the next report is no silence.
            let seconds = try max(minutes * 60, 2 * row.get("interval_seconds", as: Int.self))
            return try Contact(
                member: row.get("id"), heardAt: row.get("reported_at", as: Instant?.self).map { max($0, seenAt ?? $0) },
                patience: minutes == 0 ? nil : .seconds(seconds), silentSince: row.get("since"))
        }
    }
}
