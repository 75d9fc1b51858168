import CercaBase

/// The words after a command's name, sorted into options and operands.
struct Arguments {
    private(set) var flags: [String: String] = [:]
    private(set) var operands: [String] = []

    init(_ words: ArraySlice<String>, for command: Command) throws(UsageError) {
        var rest = words
        while let word = rest.popFirst() {
            if word == "--" {
                operands += rest
                break
            } else if word.hasPrefix("-"), word != "-" {
                try readOption(word, from: &rest, among: command.options)
            } else {
                operands.append(word)
            }
        }
        if let missing = command.options.first(where: { $0.isRequired && flags[$0.name] == nil }) {
            throw UsageError("\(missing.usage) is required")
        }
        if operands.count < command.operands.count.lowerBound {
            throw UsageError("\(command.operands.name) is required")
        }
        if let extra = operands.dropFirst(command.operands.count.upperBound).first {
            throw UsageError("\(extra.quoted) was not expected")
        }
    }

    private mutating func readOption(
        _ word: String, from rest: inout ArraySlice<String>, among options: [OptionSpec]
    ) throws(UsageError) {
        let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
        guard let option = options.first(where: { "--" + $0.name == parts[0] }) else {
            throw UsageError(
                "\(parts[0].quoted) is not an option" + suggest(parts[0], among: options.map { "--" + $0.name }))
        }
        guard flags[option.name] == nil else { throw UsageError("--\(option.name) is given twice") }
        if parts.count == 2 || option.valueName == nil {
            flags[option.name] = parts.dropFirst().first ?? "true"
        } else if let value = rest.popFirst(), !value.hasPrefix("--") {
            flags[option.name] = value
        } else {
            throw UsageError("--\(option.name) needs a value: \(option.usage)")
        }
    }
}

/// `; did you mean …?` when one of the names is a slip of the hand away, and otherwise nothing.
func suggest(_ word: String, among names: [String]) -> String {
    guard word.count < 100 else { return "" }
    let distances = names.map { (name: $0, distance: Array($0).difference(from: Array(word)).count) }
    guard let nearest = distances.min(by: { $0.distance < $1.distance }), nearest.distance <= 3 else { return "" }
    return "; did you mean \(nearest.name)?"
}
