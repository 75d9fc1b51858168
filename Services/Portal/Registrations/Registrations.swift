import CercaAccounts
import CercaAudit
import CercaBase
import CercaCommands
import CercaCryptography
import CercaHTTPTypes
import CercaJobs
import CercaOutbox
import CercaPages
import CercaRateLimits
import CercaServiceHost
import CercaStorage
import CercaTables
import CercaText

/// Registers iPhones, and mails each owner the link to the app.
struct Registrations: Sendable {
    static let nameLimit = 100
    static let perAddressAnHour = 20
    static let mailsADay = 3
    static let limit = 100_000
    static let retentionOption = Option(
        "registration-retention", .duration(.days(1) ... .days(365)), default: .days(90),
        "How long an iPhone's registration is kept."
    ).setting
    static let migration = Migration(
        "registrations",
        [
            """
            CREATE TABLE registrations (
                id TEXT PRIMARY KEY, name TEXT NOT NULL, udid TEXT NOT NULL, mail TEXT NOT NULL,
                registered_at BIGINT NOT NULL, words TEXT NOT NULL, UNIQUE (udid, mail))
            """,
            "CREATE INDEX registrations_by_time ON registrations (registered_at)",
        ])

    let retention: Duration
    private let context: ServiceContext
    private let outbox: Outbox
    private let byAddress: FailureLimit
    private let byRecipient: FailureLimit

    init(_ context: ServiceContext, outbox: Outbox, retention: Duration) async throws {
        self.context = context
        self.outbox = outbox
        self.retention = retention
        let secret = try await context.secrets.bytes("limit-key")
        byAddress = FailureLimit(
            allowance: Self.perAddressAnHour, window: .hours(1), hash: KeyedHash(secret: secret, purpose: "address"))
        byRecipient = FailureLimit(
            allowance: Self.mailsADay, window: .days(1), hash: KeyedHash(secret: secret, purpose: "recipient"))
    }

    func isOpen() async throws -> Bool { try await context.database.read { try Self.link(in: $0) != nil } }

    /// The outcome is the same whoever is registered already, and when the recipient has had enough mail. The mail holds
    /// nothing that was typed, so it cannot carry a stranger's words.
    func register(name: String, udid: UDID, mail: MailAddress, language: Language, from client: IPAddress) async throws
    {
        try Mistake.checkLine(name, limit: Self.nameLimit, field: "user")
        try await context.database.write { transaction in
            let now = context.clock.now
            guard let link = try Self.link(in: transaction) else { throw Mistake.notFound }
            guard try byAddress.recordFailure(by: client, at: now, in: transaction) == nil else {
                throw Mistake(RegistrationWords.tooMany, status: .tooManyRequests)
            }
            guard try transaction.value("SELECT count(*) FROM registrations", as: Int.self) < Self.limit else {
                throw Mistake(RegistrationWords.full, status: .serviceUnavailable)
            }
            try transaction.execute(
                """
                INSERT INTO registrations (id, name, udid, mail, registered_at, words)
                VALUES (\(context.random.bytes(8).hex), \(name), \(udid.text), \(mail.description), \(now),
                    \("\(name) \(udid.text) \(mail)".folded))
                ON CONFLICT (udid, mail) DO NOTHING
                """)
            guard try byRecipient.recordFailure(by: mail.mailbox, at: now, in: transaction) == nil else { return }
            let subject = RegistrationWords.subject(site: context.brand.name)
            let letter = RegistrationWords.letter(site: context.brand.name, link: link, days: retentionInDays)
            try outbox.queue(Mail(to: mail, subject: subject[language], text: letter[language]), in: transaction)
        }
    }

    /// Rounded up, so that people are never promised too little.
    var retentionInDays: Int64 { (retention.wholeSeconds + 86_399) / 86_400 }

    var retentionJob: Job {
        Job("portal-retention", every: .minutes(1), on: context.database) { transaction in
            let now = context.clock.now
            try transaction.execute("DELETE FROM registrations WHERE registered_at <= \(now - retention)")
            try FailureLimit.removeExpired(at: now, in: transaction)
            try context.audit.removeExpired(in: transaction)
        }
    }

    /// The newest first.
    func list(matching search: String, from offset: Int, limit: Int) async throws -> [Registration] {
        try await context.database.read {
            try $0.rows(
                """
                SELECT * FROM registrations WHERE \(SQL.words(holding: search))
                ORDER BY registered_at DESC, id LIMIT \(limit) OFFSET \(offset)
                """
            ).map(Registration.init)
        }
    }

    func export(by actor: Actor) async throws -> [UInt8] {
        let all = try await list(matching: "", from: 0, limit: .max)
        try await context.database.write {
            try context.audit.record(RegistrationWords.exported, by: actor.name, about: String(all.count), in: $0)
        }
        return try await onOwnThread {
            var table = CSVWriter(header: ["name", "udid", "mail", "registered"])
            for each in all { table.add([each.name, each.udid, each.mail, each.date.description].map { .text($0) }) }
            return table.bytes
        }.get()
    }

    /// The audit trail outlives a registration, so it is told nothing about the person.
    func delete(_ id: String, by actor: Actor) async throws {
        try await context.database.write { transaction in
            guard [UInt8](hex: id) != nil, try transaction.execute("DELETE FROM registrations WHERE id = \(id)") == 1
            else { throw Mistake.notFound }
            try context.audit.record(RegistrationWords.deleted, by: actor.name, in: transaction)
        }
    }

    private static func link(in transaction: Transaction) throws -> String? {
        try transaction.packages().first { $0.platform == .ios }?.url
    }
}
