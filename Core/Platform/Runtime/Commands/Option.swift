import CercaBase

/// What a command line and its help need to know of an option.
package struct OptionSpec: Sendable {
    package let name: String
    /// Nil for a switch, which takes no value.
    let valueName: String?
    let help: String
    let isRequired: Bool
    /// A setting can also come from a `CERCA_*` variable or the `--config` file.
    package fileprivate(set) var isSetting = false
    let validate: @Sendable (String) throws(Failure) -> Void

    package var variable: String { "CERCA_" + name.uppercased().replacing("-", with: "_") }
}

/// A `--name VALUE` or a `--switch`, and how its text becomes a value.
package struct Option<Value: Sendable>: Sendable {
    package private(set) var spec: OptionSpec
    let parse: @Sendable (String) throws(Failure) -> Value
    let fallback: Value?

    /// An option with a default.
    package init(_ name: String, _ kind: ValueKind<Value>, default fallback: Value, _ help: String) {
        self.init(name, kind.name, "\(help) Default: \(kind.show(fallback)).", fallback: fallback, parse: kind.parse)
    }

    /// An option that must be given.
    package init(required name: String, _ kind: ValueKind<Value>, _ help: String) {
        self.init(name, kind.name, help, fallback: nil, parse: kind.parse)
    }

    /// An option that is nil unless given.
    package init<Wrapped>(_ name: String, _ kind: ValueKind<Wrapped>, _ help: String) where Value == Wrapped? {
        self.init(name, kind.name, help, fallback: .some(nil)) { text throws(Failure) in try kind.parse(text) }
    }

    package init(switch name: String, _ help: String) where Value == Bool {
        self.init(name, nil, help, fallback: false, parse: ValueKind.boolean.parse)
    }

    private init(
        _ name: String, _ valueName: String?, _ help: String, fallback: Value?,
        parse: @escaping @Sendable (String) throws(Failure) -> Value
    ) {
        spec = OptionSpec(name: name, valueName: valueName, help: help, isRequired: fallback == nil) {
            text throws(Failure) in _ = try parse(text)
        }
        self.parse = parse
        self.fallback = fallback
    }

    /// The same option, also read from the environment and the `--config` file.
    package var setting: Option {
        var option = self
        option.spec.isSetting = true
        return option
    }
}
