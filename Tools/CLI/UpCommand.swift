import CercaBase
import CercaCampus
import CercaCampusDemo
import CercaCommands
import CercaDemo
import CercaExposure
import CercaPortal
import CercaServiceHost
import CercaTrackingDemo

enum UpCommand {
    private struct Output: Encodable {
        let url: String
        let setUpLink: String?
        let demo: SampleData?
        let campus: SampleCampus?
        let signIns: SampleAccounts?
    }

    private static let demo = Option(switch: "demo", "Add invented sample data, and print sign-ins and a code to try.")

    static let command = Command(
        "up", "Run every service in one process, until SIGTERM.",
        options: [demo.spec] + Host.options + services.flatMap { $0.options }
    ) { invocation in
        let host = try await Host(services, invocation: invocation)
        let sample = try await invocation[demo] ? Demonstration(addingTo: host) : nil
        if sample == nil, try await SampleAccounts.exist(in: host.site.accounts) {
            invocation.note(
                "warning: this store has the demonstration's accounts and invented data; do not use it for real")
        }
        let moving = sample.map(\.network).map { network in Task { await network.keepMoving() } }
        defer { moving?.cancel() }
        try await host.serve { serving in
            let url = try await host.site.accounts.address()
            try await introduceServices(of: host, at: url, listening: serving.url)
            let output = Output(
                url: serving.url, setUpLink: serving.setUpLink, demo: sample?.exposure, campus: sample?.campus,
                signIns: sample?.signIns)
            let parts = [serving.text] + (sample?.guides(url: url, listening: serving.url) ?? [])
            try invocation.finish(output, text: parts.joined(separator: "\n\n"))
        }
    }

    /// Tells each what an operator would have to, were they deployed apart.
    private static func introduceServices(of host: Host, at url: String, listening: String) async throws {
        let (exposure, portal, campus): (ExposureService, PortalService, CampusService) = try (
            host.service(), host.service(), host.service()
        )
        portal.offerJoining(at: url, fingerprint: try await exposure.keys.ring().root.fingerprint)
        // Plain HTTP is refused except on loopback. Listening only elsewhere, the campus needs its own settings.
        let loopback = listening.replacing("//0.0.0.0:", with: "//127.0.0.1:").replacing("//[::]:", with: "//[::1]:")
        try? campus.connectExposureService(at: loopback, key: exposure.apiKeys.inProcess)
    }
}
