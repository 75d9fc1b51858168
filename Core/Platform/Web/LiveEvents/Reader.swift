import CercaHTTPServer
import CercaHTTPTypes

/// One connection.
/// `@unchecked Sendable` because only the pump's task uses the cursor, which is all that changes.
final class Reader: Hashable, @unchecked Sendable {
    let name: String
    let stream: EventStream
    private(set) var cursor: Cursor
    /// It asked to resume from an id that cannot be.
    private let isLost: Bool
    let endingsSeen: Int
    let states: [LiveState]
    let isAllowed: @Sendable () async throws -> Bool

    init(
        name: String, stream: EventStream, cursor: Cursor, isLost: Bool, endingsSeen: Int, states: [LiveState],
        isAllowed: @escaping @Sendable () async throws -> Bool
    ) {
        self.name = name
        self.stream = stream
        self.cursor = cursor
        self.isLost = isLost
        self.endingsSeen = endingsSeen
        self.states = states
        self.isAllowed = isAllowed
    }

    static func == (left: Reader, right: Reader) -> Bool { left === right }

    func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }

    func greet() {
        say("ready")
        if isLost { say("reload") }
    }

    func dismiss() {
        stream.send(ServerEvent(name: "end", data: "{}"))
        stream.end()
    }

    /// Sends what it has not had. Ids have no gaps, so a gap means that events were deleted before it got them.
    func receive(_ batch: Round.Batch, of name: String) {
        var bytes: [UInt8] = []
        for event in batch.events where event.id == cursor[name] + 1 {
            cursor[name] = event.id
            bytes += "id: \(cursor)\n".utf8
            bytes += event.bytes
        }
        stream.send(bytes)
        let covered = batch.isPartial ? batch.events.last?.id ?? 0 : batch.lastID
        // A counter goes back when a backup is restored.
        guard cursor[name] < covered || cursor[name] > batch.lastID else { return }
        cursor[name] = batch.lastID
        say("reload")
    }

    private func say(_ name: String) {
        stream.send(ServerEvent(name: name, data: "{}", id: cursor.description))
    }
}
