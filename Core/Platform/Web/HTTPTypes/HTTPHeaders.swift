import CercaBase

/// Header fields in their order. Names compare without regard to case.
package struct HTTPHeaders: ExpressibleByDictionaryLiteral, Sendable {
    package private(set) var fields: [(name: String, value: String)]

    package init(dictionaryLiteral fields: (String, String)...) {
        self.fields = fields
    }

    /// Reading joins repeated fields with commas; writing replaces them.
    package subscript(name: String) -> String? {
        get {
            let values = all(name)
            return values.isEmpty ? nil : values.joined(separator: ", ")
        }
        set {
            fields.removeAll { Self.same($0.name, name) }
            if let newValue { add(name, newValue) }
        }
    }

    package func all(_ name: String) -> [String] {
        fields.filter { Self.same($0.name, name) }.map(\.value)
    }

    package mutating func add(_ name: String, _ value: String) {
        fields.append((name, value))
    }

    /// Adds a `Name: value` line. Any other line, such as a status line, is ignored.
    package mutating func add(line: some Collection<UInt8>) {
        guard let colon = line.firstIndex(of: UInt8(ascii: ":")) else { return }
        add(line[..<colon].text, line[colon...].dropFirst().text.trimmed)
    }

    private static func same(_ left: String, _ right: String) -> Bool {
        left.utf8.count == right.utf8.count && (left == right || left.lowercased() == right.lowercased())
    }
}
