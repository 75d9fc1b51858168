import CercaAccounts
import CercaBase
import CercaCommands
import CercaHTTPServer
import CercaServiceHost
import CercaStorage
import CercaTrackingAPI

/// Phone apps and receivers: setting them up, and taking their reports.
struct DevicesFeature: Feature {
    private static let name = Option("name", .text("NAME"), default: "Phone", "What the member sees it as.")

    static let commands = [
        Command(
            "add-device", "Set up a device for a member who has agreed to it, and give its token.",
            details: "It records their consent, mails them, and turns sharing on unless they have turned it off.",
            options: [name.spec, MemberCommands.network.spec] + StoreLocation.options, operands: .one("EMAIL")
        ) { invocation in
            let tracking = try await Tracking.open(invocation)
            let member = try await MemberCommands.member(invocation.operands[0], for: invocation, in: tracking)
            let new = NewDevice(name: try invocation[name], hasConsent: true)
            let made = try await Devices(tracking).add(new, for: member, by: "shell")
            if !made.isSharing { invocation.note(DeviceWords.stillOff[.english]) }
            let lines = ["Token: \(made.token)"] + made.apps.map { "\($0.app.title): \($0.link)" }
            try invocation.finish(made, text: lines.joined(separator: "\n"))
        }
    ]

    let tracking: Tracking

    init(_ tracking: Tracking, invocation _: Invocation) {
        self.tracking = tracking
    }

    var routes: Routes { IngestRoutes(ingest: Ingest(tracking)).routes }

    func addPages(to routes: inout SiteRoutes) {
        for scope in DeviceScope.allCases {
            DevicePages(tracking: tracking, scope: scope).add(to: &routes)
            DeviceRoutes(tracking: tracking, scope: scope).add(to: &routes)
        }
        IngestRoutes.describe(in: &routes)
    }

    func removeExpired(in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM device_troubles WHERE last_at <= \(tracking.now - .days(30))")
    }
}
