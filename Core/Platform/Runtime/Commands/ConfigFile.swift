import CercaBase

/// Settings in the form of a systemd environment file: `NAME=value` lines, with optional quotes and `#` comments.
struct ConfigFile {
    private(set) var values: [String: String] = [:]

    init(path: String) throws(Failure) {
        let text = try File.read(path, limit: 1 << 20).text.drop { $0 == "\u{FEFF}" }
        for (number, raw) in zip(1..., text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)) {
            let line = raw.trimmed
            if line.isEmpty || line.hasPrefix("#") || line.hasPrefix(";") { continue }
            // The line is not quoted in the error, since it may hold a password.
            guard let equals = line.firstIndex(of: "=") else {
                throw Failure("\(path), line \(number): write settings as CERCA_NAME=value")
            }
            let name = line[..<equals].trimmingPrefix("export ").trimmed
            values[name] = Self.unquoted(line[equals...].dropFirst().trimmed)
        }
    }

    private static func unquoted(_ value: String) -> String {
        let isQuoted = value.count >= 2 && value.first == value.last && (value.first == "\"" || value.first == "'")
        return isQuoted ? String(value.dropFirst().dropLast()) : value
    }
}
