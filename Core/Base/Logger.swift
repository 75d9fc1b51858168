/// Writes one JSON object a line. Messages are literals, so variable text can only arrive as a named field.
package struct Logger: Sendable {
    package enum Level: String, CaseIterable, Sendable {
        case info, warning, error

        fileprivate var rank: Int { Self.allCases.firstIndex(of: self) ?? 0 }
    }

    private let minimum: Level
    private let clock: any WallClock
    private let write: @Sendable (String) -> Void

    package init(
        minimum: Level = .info,
        clock: any WallClock = SystemClock(),
        write: @escaping @Sendable (String) -> Void = { StandardStream.error.writeLine($0) }
    ) {
        self.minimum = minimum
        self.clock = clock
        self.write = write
    }

    package func log(_ level: Level, _ message: StaticString, _ fields: [String: String] = [:]) {
        guard level.rank >= minimum.rank else { return }
        let fixed = ["time": clock.now.description, "level": level.rawValue, "message": message.description]
        let entry = fields.mapValues(\.printable).merging(fixed) { $1 }
        if let line = try? JSON.encode(entry) { write(line.text) }
    }
}
