import CercaBase

/// One field of a risk configuration's JSON form, with the rule that its value must meet.
struct RiskField {
    typealias Path<Value> = WritableKeyPath<RiskConfiguration, Value>

    /// Any name at all, so that an unknown one can be reported.
    struct Name: CodingKey, Hashable {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    let name: Name
    let read: (KeyedDecodingContainer<Name>, inout RiskConfiguration) throws -> Void
    let value: (RiskConfiguration) -> any Encodable

    /// `parse` returns nil for a value that breaks the rule, or throws to say more exactly what is wrong.
    private init<Value, Written: Codable>(
        _ name: String, _ path: Path<Value>, rule: String, write: @escaping (Value) -> Written,
        parse: @escaping (Written) throws -> Value?
    ) {
        let key = Name(stringValue: name)
        self.name = key
        value = { write($0[keyPath: path]) }
        read = { object, configuration in
            guard let written = try? object.decode(Written.self, forKey: key), let value = try parse(written) else {
                throw Failure("\(name) must be \(rule)")
            }
            configuration[keyPath: path] = value
        }
    }

    private init<Value: Codable>(_ name: String, _ path: Path<Value>, rule: String, isValid: @escaping (Value) -> Bool)
    {
        self.init(name, path, rule: rule, write: { $0 }, parse: { isValid($0) ? $0 : nil })
    }

    static func scoring(_ name: String, _ path: Path<RiskConfiguration.Scoring>) -> RiskField {
        RiskField(name, path, rule: #""v1" or "v2""#) { _ in true }
    }

    static func number(_ name: String, _ path: Path<Double>, in range: ClosedRange<Int>) -> RiskField {
        let allowed = Double(range.lowerBound)...Double(range.upperBound)
        return RiskField(
            name, path, rule: "a number from \(range.lowerBound) to \(range.upperBound.grouped)", write: { $0 },
            // -0 equals 0, so it must not be written differently.
            parse: { allowed.contains($0) ? abs($0) : nil })
    }

    static func percentage(_ name: String, _ path: Path<Double>) -> RiskField {
        number(name, path, in: 0...250)
    }

    static func wholeNumber(_ name: String, _ path: Path<Int>, in range: ClosedRange<Int>) -> RiskField {
        RiskField(name, path, rule: "a whole number from \(range.lowerBound) to \(range.upperBound)") {
            range.contains($0)
        }
    }

    static func levels(_ name: String, _ path: Path<[Int]>) -> RiskField {
        RiskField(name, path, rule: "a list of 8 whole numbers from 0 to 8") { levels in
            levels.count == 8 && levels.allSatisfy { (0...8).contains($0) }
        }
    }

    static func thresholds(_ name: String, _ path: Path<[Int]>) -> RiskField {
        RiskField(name, path, rule: "a list of 2 or 3 rising whole numbers from 0 to 255") { limits in
            let isRising = zip(limits, limits.dropFirst()).allSatisfy { $0 < $1 }
            return (2...3).contains(limits.count) && isRising && limits.allSatisfy { (0...255).contains($0) }
        }
    }

    static func reportType(_ name: String, _ path: Path<ReportType>) -> RiskField {
        RiskField(name, path, rule: "a report type from 0 to 4") { $0 != .revoked }
    }

    static func onsetTable(_ name: String, _ path: Path<[Int?: Infectiousness]>) -> RiskField {
        func spelling(of onset: Int?) -> String { onset.map { String($0) } ?? "unknown" }

        func write(_ table: [Int?: Infectiousness]) -> [String: Infectiousness] {
            table.reduce(into: [:]) { $0[spelling(of: $1.key)] = $1.value }
        }

        func parse(_ written: [String: Infectiousness]) throws -> [Int?: Infectiousness] {
            var table: [Int?: Infectiousness] = [:]
            for key in written.keys.sorted() {
                let onset = Int(key)
                guard spelling(of: onset) == key, onset.map(RiskConfiguration.onsetDays.contains) ?? true else {
                    throw Failure(#"\#(name) has the key \#(key.quoted); its keys must be "-14" to "14" or "unknown""#)
                }
                table[onset] = written[key]
            }
            return table
        }

        let rule = "an object whose values are 0 (none), 1 (standard) or 2 (high)"
        return RiskField(name, path, rule: rule, write: write, parse: parse)
    }
}
