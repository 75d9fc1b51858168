extension Command {
    func help(path: String) -> String {
        var sections = [wrap(summary, indent: 0)]
        if action == nil {
            sections.append("Usage: \(path) COMMAND")
            sections.append(
                "Commands:\n" + subcommands.map { entry($0.name, $0.summary, column: 16) }.joined(separator: "\n"))
            sections.append("Every command takes --help, --version and --json.")
        } else {
            let required = options.filter(\.isRequired).map(\.usage)
            sections.append(
                (["Usage:", path] + required + ["[OPTIONS]", operands.name]).filter { !$0.isEmpty }.joined(
                    separator: " "))
            sections += details?.split(separator: "\n\n").map { wrap(String($0), indent: 0) } ?? []
            let entries = options.map {
                entry($0.usage, $0.help + ($0.isSetting ? " [\($0.variable)]" : ""), column: 28)
            }
            sections.append("Options:\n" + entries.joined(separator: "\n"))
        }
        return sections.joined(separator: "\n\n")
    }

    private func entry(_ term: String, _ text: String, column: Int) -> String {
        let gap = column - term.count - 2
        let spacing = gap >= 2 ? String(repeating: " ", count: gap) : "\n" + String(repeating: " ", count: column)
        return "  " + term + spacing + wrap(text, indent: column)
    }

    private func wrap(_ text: String, indent: Int) -> String {
        var lines: [String] = []
        for word in text.split(whereSeparator: \.isWhitespace) {
            if let line = lines.last, indent + line.count + word.count < 80 {
                lines[lines.count - 1] += " " + word
            } else {
                lines.append(String(word))
            }
        }
        return lines.joined(separator: "\n" + String(repeating: " ", count: indent))
    }
}

extension OptionSpec {
    var usage: String { "--" + name + (valueName.map { " " + $0 } ?? "") }
}
