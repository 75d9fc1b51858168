import CercaBase

/// A line of `index.txt`: a file's path from the service's base URL, such as `exports/7200-14400-00001.zip`.
public struct ExportName: Hashable, Sendable {
    public let path: String

    /// Nil for anything that could lead away from the service.
    public init?(_ line: some StringProtocol) {
        let isPlain = line.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "/._-".contains($0)) }
        guard isPlain, (1...255).contains(line.count), !line.contains(".."), !line.hasPrefix("/") else { return nil }
        path = String(line)
    }

    package init(start: Instant, end: Instant, part: Int) {
        path = "exports/\(start.seconds)-\(end.seconds)-\(part.padded(to: 5)).zip"
    }

    /// The end of the file's period, when its name has the usual form.
    public var end: Instant? {
        let numbers = path.split(separator: "/").last?.split(separator: "-") ?? []
        return numbers.count == 3 ? Int64(numbers[1]).map(Instant.init(seconds:)) : nil
    }
}
