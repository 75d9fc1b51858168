import CercaBase

/// A kind of value that options take, with the rule that its errors state.
package struct ValueKind<Value: Sendable>: Sendable {
    let name: String
    let parse: @Sendable (String) throws(Failure) -> Value
    let show: @Sendable (Value) -> String

    /// For a parser that words its own errors.
    package init(_ name: String, parse: @escaping @Sendable (String) throws(Failure) -> Value) {
        self.name = name
        self.parse = parse
        show = { "\($0)" }
    }

    /// `rule` completes the sentence "it must be …".
    package init(
        _ name: String, rule: String, show: @escaping @Sendable (Value) -> String = { "\($0)" },
        parse: @escaping @Sendable (String) -> Value?
    ) {
        self.name = name
        self.show = show
        self.parse = { text throws(Failure) in
            guard let value = parse(text) else { throw Failure("it must be \(rule), not \(text.quoted)") }
            return value
        }
    }
}

extension ValueKind<String> {
    package static func text(_ name: String) -> ValueKind {
        ValueKind(name, rule: "some text") { $0.isEmpty ? nil : $0 }
    }

    /// PEM text, given as itself or as a file's name.
    package static let pem = ValueKind("PEM") { text throws(Failure) in try pemText(text) }

    package static func pemText(_ text: String) throws(Failure) -> String {
        try text.contains("-----BEGIN") ? text : File.read(text, limit: 1 << 16).text
    }
}

extension ValueKind<Bool> {
    static let boolean = ValueKind("BOOL", rule: "true or false") {
        ["true": true, "yes": true, "1": true, "false": false, "no": false, "0": false][$0.lowercased()]
    }
}

extension ValueKind<Int> {
    package static func integer(_ range: ClosedRange<Int>, name: String = "N") -> ValueKind {
        ValueKind(name, rule: "a whole number from \(range.lowerBound) to \(range.upperBound)") {
            Int($0).flatMap { range.contains($0) ? $0 : nil }
        }
    }
}

extension ValueKind<Double> {
    package static func number(_ range: ClosedRange<Double>, name: String) -> ValueKind {
        let show: @Sendable (Double) -> String = { Int(exactly: $0).map(String.init) ?? String($0) }
        return ValueKind(name, rule: "a number from \(show(range.lowerBound)) to \(show(range.upperBound))", show: show)
        {
            Double($0).flatMap { range.contains($0) ? $0 : nil }
        }
    }
}

extension ValueKind<Duration> {
    package static func duration(_ range: ClosedRange<Duration>) -> ValueKind {
        let rule = "from \(range.lowerBound.spelled) to \(range.upperBound.spelled), with a unit (ms, s, m, h or d)"
        return ValueKind("TIME", rule: rule, show: \.spelled) {
            Duration(spelled: $0).flatMap { range.contains($0) ? $0 : nil }
        }
    }
}

extension ValueKind<UTCDay> {
    package static let day = ValueKind("YYYY-MM-DD", rule: "a real date written as YYYY-MM-DD") { UTCDay($0) }
}

extension ValueKind where Value: CaseIterable & RawRepresentable<String> & SendableMetatype {
    package static var choice: ValueKind {
        let names = Value.allCases.map(\.rawValue)
        return ValueKind(
            names.joined(separator: "|"), rule: "one of \(names.joined(separator: ", "))", show: { $0.rawValue },
            parse: { Value(rawValue: $0.lowercased()) })
    }
}
