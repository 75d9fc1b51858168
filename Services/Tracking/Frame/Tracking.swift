import CercaAccounts
import CercaAudit
import CercaBase
import CercaCommands
import CercaLiveEvents
import CercaLocalTime
import CercaMaps
import CercaOutbox
import CercaPush
import CercaServiceHost
import CercaStorage
import CercaWebApp

/// What every feature of the service works with.
package struct Tracking: Sendable {
    private static let retentionOption = Option(
        "tracking-retention", .duration(.days(1) ... .days(3650)), default: .days(90),
        "How long positions are kept after they arrive."
    ).setting

    static let options =
        [LocalTime.option.spec, retentionOption.spec] + Push.options + Leaflet.options + Addresses.options

    static let app = WebApp("tracking", title: Places.home.title)

    package let context: ServiceContext
    /// A recipient is named by `Member.key`.
    package let push: Push
    /// So is a reader.
    package let live: LiveEvents
    package let time: LocalTime
    package let outbox: Outbox
    /// For keyed hashes and seals, each under a purpose of its own.
    let secret: Secret<32>
    /// Of where people were, counted from when the service learned of it.
    let retention: Duration
    let assets: SharedAssets
    let addresses: Addresses
    let placeMemo = PlaceMemo()
    /// The features whose hooks are called.
    var listeners: [any Feature.Type]

    init(_ context: ServiceContext, invocation: Invocation, listeners: [any Feature.Type]) async throws {
        self.context = context
        self.listeners = listeners
        live = LiveEvents(context)
        push = try await Push(context, invocation: invocation)
        time = try await LocalTime(invocation, store: context.database, isServing: context.isServing)
        outbox = try await context.outbox()
        secret = try await context.secrets.bytes("key")
        retention = try invocation[Self.retentionOption]
        assets = SharedAssets(try Leaflet(invocation))
        addresses = try Addresses(context, invocation: invocation)
    }

    /// For an operator's command, whose options must include `StoreLocation.options`.
    static func open(_ invocation: Invocation) async throws -> Tracking {
        try await TrackingService.open(invocation).tracking
    }

    package var database: Database { context.database }
    package var audit: Audit { context.audit }
    package var now: Instant { context.clock.now }
}
