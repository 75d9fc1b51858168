import CercaBase
import CercaJSONSchema
import Testing

struct JSONSchemaTests {
    private enum Colour: String, Codable, CaseIterable {
        case red, green
    }

    private struct Inner: Codable {
        let colour: Colour
    }

    private struct Outer: Codable {
        let count: Int
        let note: String?
        let when: Instant?
        let parts: [Inner]
        let sizes: [String: Double]
    }

    @Test func `a struct is described by its properties`() throws {
        let expected = """
            {"properties":{"count":{"type":"integer"},"note":{"type":"string"},\
            "parts":{"items":{"properties":{"colour":{"enum":["red","green"],"type":"string"}},\
            "required":["colour"],"type":"object"},"type":"array"},\
            "sizes":{"additionalProperties":{"type":"number"},"type":"object"},\
            "when":{"format":"date-time","type":"string"}},"required":["count","parts","sizes"],"type":"object"}
            """
        #expect(try JSON.encode(JSONSchema(of: Outer.self)).text == expected)
    }

    @Test func `a type that cannot be watched is refused`() {
        #expect(throws: Failure.self) { try JSONSchema(of: Duration.self) }
    }
}
