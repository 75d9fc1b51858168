import CercaBase
import CercaSupport
import CercaXML
import Testing

struct XMLReaderTests {
    private let sample = #"<x:a xmlns:x="u" x:id="1 &amp; 2">añ&#111;<![CDATA[<]]><!-- no --><b/></x:a>"#

    private func events(_ bytes: some Collection<UInt8>, chunkSize: Int = 1 << 16) throws -> [XMLEvent] {
        var rest = ArraySlice(bytes)
        let reader = try XMLReader(name: "a.xml") {
            defer { rest = rest.dropFirst(chunkSize) }
            return rest.isEmpty ? nil : Array(rest.prefix(chunkSize))
        }
        var events: [XMLEvent] = []
        while let event = try reader.next() { events.append(event) }
        return events
    }

    @Test(arguments: [1, 5, 1000])
    func `events do not depend on how the bytes are cut`(chunkSize: Int) throws {
        let expected: [XMLEvent] = [
            .start("a", attributes: ["x": "u", "id": "1 & 2"]), .text("año<"), .start("b", attributes: [:]), .end("b"),
            .end("a"),
        ]
        #expect(try events(sample.utf8, chunkSize: chunkSize) == expected)
    }

    @Test func `entities cannot be declared`() {
        let document = #"<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>"#
        #expect(failureMessage { try events(document.utf8) }.contains("DOCTYPE"))
    }

    @Test func `a document that is cut short fails at its last line`() {
        #expect(failureMessage { try events("<a>\n<b>".utf8) }.hasPrefix("a.xml, line 2: the XML is not valid"))
    }

    @Test func `depth and length are limited`() {
        #expect(failureMessage { try events(String(repeating: "<a>", count: 101).utf8) }.contains("limit of 100"))
        let long = "<a b='" + String(repeating: "x", count: XMLReader.tokenLimit)
        #expect(failureMessage { try events(long.utf8, chunkSize: 1 << 20) }.contains("limit of 4,194,304 bytes"))
    }

    @Test func `damage gives events or a failure`() throws {
        let random = RandomSource(seed: 14)
        for _ in 0..<500 {
            do { _ = try events(random.mutate(Array(sample.utf8)), chunkSize: 7) } catch is Failure {}
        }
    }
}
