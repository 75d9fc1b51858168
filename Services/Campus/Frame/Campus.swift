import CercaAccounts
import CercaAudit
import CercaBase
import CercaCommands
import CercaLocalTime
import CercaOutbox
import CercaPush
import CercaServiceHost
import CercaStorage

/// What every feature of the service works with.
package struct Campus: Sendable {
    static let retentionOption = Option(
        "campus-retention", .duration(.days(7) ... .days(365)), default: .days(28),
        "How long stays and encounters are kept."
    ).setting
    static let healthRetentionOption = Option(
        "campus-health-retention", .duration(.days(30) ... .days(3650)), default: .days(180),
        "How long cases and results are kept after they end."
    ).setting

    package let context: ServiceContext
    package let time: LocalTime
    package let outbox: Outbox
    /// A recipient is a person's id.
    package let push: Push
    /// For keyed hashes and seals, each under a purpose of its own.
    let secret: Secret<32>
    /// Of where people were, and whom they met.
    let retention: Duration
    let healthRetention: Duration

    init(_ context: ServiceContext, invocation: Invocation) async throws {
        self.context = context
        time = try await LocalTime(invocation, store: context.database, isServing: context.isServing)
        outbox = try await context.outbox()
        push = try await Push(context, invocation: invocation)
        secret = try await context.secrets.bytes("key")
        retention = try invocation[Self.retentionOption]
        healthRetention = try invocation[Self.healthRetentionOption]
    }

    package var database: Database { context.database }
    package var audit: Audit { context.audit }
    package var now: Instant { context.clock.now }
    package var today: UTCDay { time.day(of: now) }
}
