/// The shape of a JSON value, as OpenAPI 3.1 writes it.
package struct JSONSchema: Encodable, Equatable, Sendable {
    /// A schema inside another.
    package indirect enum Inner: Encodable, Equatable, Sendable {
        case schema(JSONSchema)

        package func encode(to encoder: any Encoder) throws {
            if case .schema(let schema) = self { try schema.encode(to: encoder) }
        }
    }

    package var type: String
    package var format: String?
    package var `enum`: [String]?
    package var items: Inner?
    package var properties: [String: JSONSchema]?
    package var required: [String]?
    package var additionalProperties: Inner?

    package init(type: String, format: String? = nil) {
        self.type = type
        self.format = format
    }

    /// Learnt by watching the type decode itself, so it cannot differ from what is sent and taken.
    package init<Value: Decodable>(of _: Value.Type) throws {
        self = try Probe.examine(Value.self).schema
    }
}
