import CercaBase

/// A decoder with no input. It notes each property that a type asks for, and answers with a sample.
final class Probe: Decoder {
    let codingPath: [any CodingKey] = []
    let userInfo: [CodingUserInfoKey: Any] = [:]
    private var schema = JSONSchema(type: "object")

    private static let refusal = Failure("only plain structs can be described; others must be SelfDescribing")

    static func examine<Value: Decodable>(_: Value.Type) throws -> (schema: JSONSchema, sample: Value) {
        if let (schema, sample) = try describedByItself(Value.self) ?? describedByCases(Value.self),
            let sample = sample as? Value
        {
            return (schema, sample)
        }
        let probe = Probe()
        let sample = try Value(from: probe)
        return (probe.schema, sample)
    }

    func container<Key: CodingKey>(keyedBy _: Key.Type) -> KeyedDecodingContainer<Key> {
        KeyedDecodingContainer(Properties<Key>(probe: self))
    }

    func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw Self.refusal }

    func singleValueContainer() throws -> any SingleValueDecodingContainer { throw Self.refusal }

    private static func describedByItself(_ type: Any.Type) throws -> (JSONSchema, Any)? {
        func describe<Known: SelfDescribing>(_: Known.Type) throws -> (JSONSchema, Any) {
            let (schema, sample) = try Known.describe()
            return (schema, sample)
        }
        guard let known = type as? any SelfDescribing.Type else { return nil }
        return try describe(known)
    }

    private static func describedByCases(_ type: Any.Type) -> (JSONSchema, Any)? {
        func describe<Choice: CaseIterable & RawRepresentable>(_: Choice.Type) -> (JSONSchema, Any)? {
            var schema = JSONSchema(type: "string")
            schema.enum = Choice.allCases.map { "\($0.rawValue)" }
            return Choice.allCases.first.map { (schema, $0) }
        }
        guard let choice = type as? any (CaseIterable & RawRepresentable).Type else { return nil }
        return describe(choice)
    }

    private struct Properties<Key: CodingKey>: KeyedDecodingContainerProtocol {
        let probe: Probe
        let codingPath: [any CodingKey] = []
        let allKeys: [Key] = []

        func contains(_: Key) -> Bool { true }

        /// Only an optional property is asked this, just before it is decoded.
        func decodeNil(forKey key: Key) -> Bool {
            note(JSONSchema(type: "null"), as: key)
            return false
        }

        func decode<Value: Decodable>(_: Value.Type, forKey key: Key) throws -> Value {
            let (schema, sample) = try Probe.examine(Value.self)
            if probe.schema.properties?[key.stringValue] == nil {
                probe.schema.required = (probe.schema.required ?? []) + [key.stringValue]
            }
            note(schema, as: key)
            return sample
        }

        func nestedContainer<Inner: CodingKey>(keyedBy _: Inner.Type, forKey _: Key) throws
            -> KeyedDecodingContainer<Inner>
        {
            throw Probe.refusal
        }

        func nestedUnkeyedContainer(forKey _: Key) throws -> any UnkeyedDecodingContainer { throw Probe.refusal }

        func superDecoder() throws -> any Decoder { throw Probe.refusal }

        func superDecoder(forKey _: Key) throws -> any Decoder { throw Probe.refusal }

        private func note(_ schema: JSONSchema, as key: Key) {
            var properties = probe.schema.properties ?? [:]
            properties[key.stringValue] = schema
            probe.schema.properties = properties
        }
    }
}
