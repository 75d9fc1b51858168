import CercaSupport
import ExposureKit
import Testing

struct ManualExampleTests {
    @Test func `the manual shows this very code`() throws {
        let texts = try ["docs/exposurekit.md", "Tests/Clients/ExposureKit/ManualExample.swift"].map {
            try File.read("\(Environment.root)/\($0)", limit: 1 << 20).text
        }
        #expect(texts[0].contains("```swift\n\(texts[1])```"))
    }

    @Test(arguments: ExposureProtocol.allCases)
    func `the manual's example warns`(kind: ExposureProtocol) async throws {
        let service = try await ExposureFixture { $0.protocol = kind }
        let (stage, folder, today) = (service.stage, try TemporaryFolder(), service.clock.now.day)
        let devices = try await concurrently(2) {
            try await setUp(
                folder: folder.path("\($0)"), url: stage.server.url, fingerprint: stage.fingerprint, clock: stage.clock)
        }
        for _ in 0..<20 {
            try await overhear(devices[0], on: devices[1], at: stage.clock.now)
            stage.clock.advance(by: .minutes(1))
        }
        try await share(service.issueCode(), from: devices[0], testedOn: today)
        stage.awaitPublication()
        #expect(try await warnings(on: devices[1]) == ["You were near a case on \(today)."])
        withExtendedLifetime(folder) {}
    }
}
