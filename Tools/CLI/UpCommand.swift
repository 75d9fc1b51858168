import CercaBase
import CercaCommands
import CercaDemo
import CercaExposure
import CercaPortal
import CercaServiceHost

enum UpCommand {
    private struct Output: Encodable {
        let url: String
        let setUpLink: String?
        let demo: SampleData?
        let signIns: SampleAccounts?
    }

    private static let demo = Option(switch: "demo", "Add invented sample data, and print sign-ins and a code to try.")

    static let command = Command(
        "up", "Run every service in one process, until SIGTERM.",
        options: [demo.spec] + Host.options + services.flatMap { $0.options }
    ) { invocation in
        let host = try await Host(services, invocation: invocation)
        let (exposure, portal): (ExposureService, PortalService) = try (host.service(), host.service())
        var (sample, signIns): (SampleData?, SampleAccounts?)
        let accounts = try await host.site.accounts.all()
        let isDemoStore = SampleAccounts.exist(among: accounts)
        if try invocation[demo] {
            guard try await SampleData.isUnused(exposure) && accounts.isEmpty || isDemoStore else {
                throw Failure("this store has real accounts or codes; give --demo a --data folder of its own")
            }
            let now = SystemClock().now
            signIns = try await SampleAccounts(addingTo: host.site.accounts)
            sample = try await SampleData(addingTo: exposure, now: now)
            try await SampleSite.add(to: portal)
            try await SampleMap.add(to: portal.caseMap, today: now.day)
        } else if isDemoStore {
            invocation.note(
                "warning: this store has the demonstration's accounts and invented data; do not use it for real")
        }
        try await host.serve { serving in
            let url = try await host.site.accounts.address()
            portal.offerJoining(at: url, fingerprint: try await exposure.keys.ring().root.fingerprint)
            let parts = [serving.text, sample?.guide(url: serving.url), signIns?.guide(url: url)]
            try invocation.finish(
                Output(url: serving.url, setUpLink: serving.setUpLink, demo: sample, signIns: signIns),
                text: parts.compactMap { $0 }.joined(separator: "\n\n"))
        }
    }
}
