import FoundationEssentials

/// JSON with one spelling for each value, and errors that name the field.
package enum JSON {
    package static func encode(_ value: some Encodable, pretty: Bool = false) throws -> [UInt8] {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        if pretty { encoder.outputFormatting.insert(.prettyPrinted) }
        return Array(try encoder.encode(value))
    }

    /// The error never quotes the input, which may hold a secret.
    package static func decode<Value: Decodable>(_: Value.Type, from bytes: [UInt8]) throws(Failure) -> Value {
        do {
            return try JSONDecoder().decode(Value.self, from: Data(bytes))
        } catch let failure as Failure {
            throw failure
        } catch DecodingError.keyNotFound(let key, let context) {
            throw Failure("\(fieldName(context.codingPath + [key])) is missing")
        } catch DecodingError.valueNotFound(_, let context) {
            throw Failure("\(fieldName(context.codingPath)) must not be null")
        } catch DecodingError.typeMismatch(let type, let context) {
            throw Failure("\(fieldName(context.codingPath)) must be \(kind(of: type))")
        } catch {
            throw Failure("the text is not valid JSON, or holds a number that does not fit its field")
        }
    }

    fileprivate static func fieldName(_ path: [any CodingKey]) -> String {
        let name = path.map { key in key.intValue.map { "[\($0)]" } ?? ".\(key.stringValue)" }.joined()
        return name.isEmpty ? "the JSON value" : String(name.drop { $0 == "." })
    }

    private static func kind(of type: Any.Type) -> String {
        switch type {
        case is String.Type: "a string"
        case is Bool.Type: "true or false"
        case is any Numeric.Type: "a number"
        case is [Any].Type: "a list"
        default: "an object"
        }
    }
}

extension Decoder {
    /// The place being decoded, such as `exposedKeys[2].key`.
    package var fieldName: String { JSON.fieldName(codingPath) }

    /// Decodes a value that JSON holds as a string.
    package func decodeText<Value>(expecting rule: String, _ parse: (String) -> Value?) throws -> Value {
        guard let value = parse(try String(from: self)) else { throw Failure("\(fieldName) must be \(rule)") }
        return value
    }
}
