import CercaBase
import CercaOutbox
import CercaPages
import CercaPush
import CercaStorage
import CercaText
import CercaTrackingAPI

/// Calls for help. One gets through whatever is wrong with it, and is repeated until an administrator acknowledges it.
package struct SOS: Sendable {
    static let reminder = Duration.minutes(1)
    /// How long an acknowledged call still stands for its repeats. A phone with no new fix gives a new call the time of
    /// its last one, so a later repeat may well be someone pressing the button again.
    private static let echo = Duration.minutes(3)

    let tracking: Tracking

    private var alerts: Alerts { Alerts(tracking) }

    package init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    /// A position, time or note that cannot be used is left out, and never refused.
    @discardableResult
    package func raise(_ request: NewSignal, as member: Member, in language: Language? = nil) async throws -> Alert {
        let now = tracking.now
        let time = request.time.flatMap { $0 <= now + .minutes(1) && $0 >= now - .days(365) ? $0 : nil } ?? now
        let scalars = (request.note ?? "").unicodeScalars.prefix(NewSignal.noteLimit).map { $0.value < 32 ? " " : $0 }
        let note = String(String.UnicodeScalarView(scalars)).trimmed
        return try await tracking.database.write { transaction in
            var located = request
            located.time = time
            let fix = try? CheckIns(tracking).fix(of: located, for: member, in: transaction)
            let report = Report(fix, signal: .sos, note: note.isEmpty ? nil : note, time: time)
            _ = try Positions(tracking).store([report], of: member.id, from: .browser, in: transaction)
            let found = try transaction.alerts(
                of: "members.id = \(member.id)", where: Self.covers(time), in: language ?? member.language)
            guard let alert = found.first else { throw Failure("the SOS was not stored") }
            return alert
        }
    }

    /// Stops the reminders, and tells the sender. Doing it again changes nothing.
    @discardableResult
    package func acknowledge(_ id: Int, by administrator: Member) async throws -> Alert {
        try await tracking.database.write { transaction in
            func read() throws -> Alert {
                let found = try transaction.alerts(
                    of: Scope(administrator).condition, where: "id = \(id) AND kind = 'sos'", in: administrator.language
                )
                guard administrator.isAdministrator, let alert = found.first else { throw Mistake.notFound }
                return alert
            }
            let member = try transaction.lockMember(read().member, of: administrator.networkID)
            let changed = try transaction.execute(
                """
                UPDATE alerts SET ended_at = \(tracking.now), acknowledged_by = \(administrator.name), remind_at = NULL
                WHERE id = \(id) AND ended_at IS NULL
                """)
            if changed == 1 {
                try cancelNews(of: id, in: transaction)
                try History(tracking).record(
                    AlertWords.acknowledgement, by: administrator.signature, about: member, in: transaction)
                let message = PushMessage(
                    title: AlertWords.acknowledged, text: AlertWords.seen(by: administrator.name),
                    link: Places.home.path,
                    urgency: .high, lasting: .minutes(60))
                try tracking.push.queue(message, to: member.key, in: transaction)
                try alerts.announce(id, about: member, in: transaction)
            }
            return try read()
        }
    }

    /// Takes one from any source. A repeat, or another call while the first waits, adds only what it knows. The member
    /// must be locked.
    func receive(_ signal: Signal, from member: Member, in transaction: Transaction) throws {
        let time = signal.time
        let isEcho: SQL = "(\(Self.covers(time)) AND ended_at > \(tracking.now - Self.echo))"
        let known = try transaction.rows(
            """
            SELECT * FROM alerts WHERE member_id = \(member.id) AND (\(isEcho) OR \(Alerts.isWaiting))
            ORDER BY \(Self.covers(time)) DESC, id DESC LIMIT 1
            """
        ).first
        let id =
            try known?.get("id", as: Int.self)
            ?? alerts.insert(.sos, about: member, at: time, isLate: tracking.isLate(time), in: transaction)
        let first = try min(time, known?.get("time", as: Instant.self) ?? time)
        let last = try max(time, known?.get("last_time", as: Instant.self) ?? time)
        try transaction.execute(
            "UPDATE alerts SET time = \(first), last_time = \(last), note = coalesce(\(signal.note), note) WHERE id = \(id)"
        )
        let isBest = try time == last || known?.get("address", as: String?.self) == nil
        if isBest, let whereabouts = try Whereabouts(of: signal, from: member, tracking, in: transaction) {
            let values = try Whereabouts.values(whereabouts)
            try transaction.execute(
                "UPDATE alerts SET (latitude, longitude, accuracy, address) = (\(values)) WHERE id = \(id)")
        }
        if known == nil {
            try sound(id, of: member, at: time, in: transaction)
            try mail(id, of: member, in: transaction)
        }
        try alerts.announce(id, about: member, in: transaction)
    }

    /// Pushes again those that are due. Under the member's lock, only one replica finds each so.
    func remind() async throws {
        let isDue: SQL = "remind_at <= \(tracking.now)"
        let senders: [Int] = try await tracking.database.read {
            try $0.values("SELECT member_id FROM alerts WHERE \(isDue)")
        }
        for sender in senders {
            try await tracking.database.write { transaction in
                guard let member = try transaction.lockMember(sender) else { return }
                for row in try transaction.rows("SELECT id, time FROM alerts WHERE member_id = \(sender) AND \(isDue)")
                {
                    try sound(row.get("id"), of: member, at: row.get("time"), in: transaction)
                    try alerts.announce(row.get("id"), about: member, in: transaction)
                }
            }
        }
    }

    /// Withdraws the pushes and mail that have yet to go.
    func cancelNews(of id: Int, in transaction: Transaction) throws {
        try tracking.push.cancel(topic: Alerts.topic(id), in: transaction)
        try tracking.outbox.cancel(topic: Alerts.topic(id), in: transaction)
    }

    private func sound(_ id: Int, of member: Member, at time: Instant, in transaction: Transaction) throws {
        try transaction.execute("UPDATE alerts SET remind_at = \(tracking.now + Self.reminder) WHERE id = \(id)")
        let message = PushMessage(
            title: AlertWords.news(.sos, of: member.name), text: tracking.pushText(at: time),
            link: AlertPages.link(to: id),
            urgency: .high, topic: Alerts.topic(id))
        try tracking.notifyAdministrators(of: member, message, in: transaction)
    }

    private func mail(_ id: Int, of member: Member, in transaction: Transaction) throws {
        let letterhead = Letterhead(siteName: tracking.context.brand.name, url: tracking.context.publicURL ?? "")
        let link = letterhead.url.isEmpty ? "" : letterhead.url + AlertPages.link(to: id)
        let text = Phrase { "\(AlertWords.mail(about: member.name)[$0])\n\n\(link)\n" }
        for administrator in try transaction.administrators(of: member.networkID) where administrator.id != member.id {
            guard
                let mail = letterhead.mail(
                    to: administrator, subject: AlertWords.news(.sos, of: member.name), text: text)
            else { continue }
            try tracking.outbox.queue(mail, topic: Alerts.topic(id), in: transaction)
        }
    }

    private static func covers(_ time: Instant) -> SQL { "(kind = 'sos' AND time <= \(time) AND last_time >= \(time))" }
}
