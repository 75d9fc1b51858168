import CercaBase
import CercaHTTPServer
import CercaPush
import CercaStorage
import CercaSupport
import CercaText
import Testing

struct PushLimitTests {
    private struct Note: Decodable {
        let title, message: String
    }

    @Test(arguments: [0, 1])
    func `a title and a text are cut at their limits`(excess: Int) async throws {
        let fixture = try await PushFixture(.sqlite)
        _ = try await fixture.push.addTopic(for: "ana", in: .english)
        let (title, text) = (String(repeating: "t", count: 200), String(repeating: "x", count: 1000))
        let (more, mark) = (String(repeating: "!", count: excess), String(repeating: "…", count: excess))
        let message = PushMessage(title: Phrase(verbatim: title + more), text: Phrase(verbatim: text + more), link: "/")
        _ = try await fixture.service.database.write { try fixture.push.queue(message, to: "ana", in: $0) }
        let notes = try await fixture.send().map { try JSON.decode(Note.self, from: $0.body) }
        #expect(notes.map(\.title) == [title + mark] && notes.map(\.message) == [text + mark])
    }

    @Test func `of too many that wait, the least urgent go`() async throws {
        let fixture = try await PushFixture(.sqlite)
        _ = try await fixture.push.addTopic(for: "ana", in: .english)
        try await fixture.queue("urgent", to: "ana", urgency: .high)
        try await fixture.queue("idle", to: "ana", urgency: .low)
        for number in 1..<100 { try await fixture.queue("news \(number)", to: "ana") }
        let texts = try await fixture.send().map { try JSON.decode(Note.self, from: $0.body).message }
        #expect(texts.count == 100 && texts.contains("urgent") && !texts.contains("idle"))
    }
}
