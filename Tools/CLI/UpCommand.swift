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
    }

    private static let demo = Option(switch: "demo", "Add invented sample data, and print a code to try.")

    static let command = Command(
        "up", "Run every service in one process, until SIGTERM.",
        options: [demo.spec] + Host.options + services.flatMap { $0.options }
    ) { invocation in
        let host = try await Host(services, invocation: invocation)
        var sample: SampleData?
        if try invocation[demo], let exposure = host.services.compactMap({ $0 as? ExposureService }).first {
            sample = try await SampleData(addingTo: exposure, now: SystemClock().now)
        }
        if try invocation[demo], let portal = host.services.compactMap({ $0 as? PortalService }).first {
            try await SampleMap.add(to: portal.caseMap, today: SystemClock().now.day)
        }
        try await host.serve { serving in
            let text = [serving.text, sample?.guide(url: serving.url)].compactMap { $0 }.joined(separator: "\n\n")
            try invocation.finish(Output(url: serving.url, setUpLink: serving.setUpLink, demo: sample), text: text)
        }
    }
}
