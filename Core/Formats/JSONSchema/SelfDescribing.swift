import CercaBase

/// A type whose JSON is not an object of its properties, or a string among its cases.
package protocol SelfDescribing: Decodable {
    /// Its schema, and any value of it.
    static func describe() throws -> (schema: JSONSchema, sample: Self)
}

extension String: SelfDescribing {
    package static func describe() -> (schema: JSONSchema, sample: Self) { (JSONSchema(type: "string"), "") }
}

extension Bool: SelfDescribing {
    package static func describe() -> (schema: JSONSchema, sample: Self) { (JSONSchema(type: "boolean"), false) }
}

extension Int: SelfDescribing {
    package static func describe() -> (schema: JSONSchema, sample: Self) { (JSONSchema(type: "integer"), 0) }
}

extension Int64: SelfDescribing {
    package static func describe() -> (schema: JSONSchema, sample: Self) { (JSONSchema(type: "integer"), 0) }
}

extension Double: SelfDescribing {
    package static func describe() -> (schema: JSONSchema, sample: Self) { (JSONSchema(type: "number"), 0) }
}

extension Instant: SelfDescribing {
    package static func describe() -> (schema: JSONSchema, sample: Self) {
        (JSONSchema(type: "string", format: "date-time"), Instant(seconds: 0))
    }
}

extension UTCDay: SelfDescribing {
    package static func describe() -> (schema: JSONSchema, sample: Self) {
        (JSONSchema(type: "string", format: "date"), UTCDay(number: 0))
    }
}

extension Array: SelfDescribing where Element: Decodable {
    package static func describe() throws -> (schema: JSONSchema, sample: Self) {
        var schema = JSONSchema(type: "array")
        schema.items = .schema(try JSONSchema(of: Element.self))
        return (schema, [])
    }
}

extension Dictionary: SelfDescribing where Key == String, Value: Decodable {
    package static func describe() throws -> (schema: JSONSchema, sample: Self) {
        var schema = JSONSchema(type: "object")
        schema.additionalProperties = .schema(try JSONSchema(of: Value.self))
        return (schema, [:])
    }
}
