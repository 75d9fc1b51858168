import CercaDemo
import CercaSupport
import Testing

struct SampleSiteTests {
    @Test func `samples are labelled, added once, and never join real articles`() async throws {
        let (empty, used) = (try await PortalSite(), try await PortalSite())
        try await used.write("questions", "Real", state: "draft")
        #expect(try await SampleSite.add(to: used.service) == 0)
        for added in [6, 0] { #expect(try await SampleSite.add(to: empty.service) == added) }
        let titles = try await empty.listed("title", in: "news") + empty.listed("question", in: "questions")
        #expect(titles.count == 6 && titles.allSatisfy { $0.hasPrefix("[Invented example]") })
        #expect(try await empty.reader.get("/").text.contains("Invented example"))
    }
}
