import CercaBase

/// JSON of a shape that is not known beforehand. Numbers and truth values become text.
enum LooseJSON: Decodable, Sendable {
    case text(String)
    case list([LooseJSON])
    case object([String: LooseJSON])
    case nothing

    /// No reply has anything of use further down.
    private static let depthLimit = 8

    init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        if decoder.codingPath.count > Self.depthLimit || value.decodeNil() {
            self = .nothing
        } else if let text = try? value.decode(String.self) {
            self = .text(text)
        } else if let truth = try? value.decode(Bool.self) {
            self = .text(String(truth))
        } else if let number = try? value.decode(Int64.self) {
            self = .text(String(number))
        } else if let items = try? value.decode([LooseJSON].self) {
            self = .list(items)
        } else if let fields = try? value.decode([String: LooseJSON].self) {
            self = .object(fields)
        } else {
            self = (try? value.decode(Double.self)).map { .text(String($0)) } ?? .nothing
        }
    }

    /// Nil unless the body is a JSON object.
    init?(objectIn body: [UInt8]) {
        let bytes = body.starts(with: [0xEF, 0xBB, 0xBF]) ? Array(body.dropFirst(3)) : body
        guard let value = try? JSON.decode(LooseJSON.self, from: bytes), case .object = value else { return nil }
        self = value
    }

    /// A null counts as absent.
    subscript(name: String) -> LooseJSON? {
        guard case .object(let fields) = self, let value = fields[name] else { return nil }
        if case .nothing = value { return nil }
        return value
    }

    /// One value, or each of a list.
    var texts: [String] {
        switch self {
        case .text(let text): [text]
        case .list(let items): items.flatMap(\.texts)
        case .object, .nothing: []
        }
    }

    /// An object's fields, or those of a list of objects.
    var attributes: [String: [String]] {
        switch self {
        case .object(let fields): fields.mapValues(\.texts).filter { !$0.value.isEmpty }
        case .list(let items): items.reduce(into: [:]) { $0.merge($1.attributes, uniquingKeysWith: +) }
        case .text, .nothing: [:]
        }
    }
}
