import CercaBase

/// One message in a stream of Server-Sent Events.
package struct ServerEvent: Hashable, Sendable {
    package static let mediaType = "text/event-stream"

    package let name: String
    package let data: String
    /// What a reader sends as `Last-Event-ID` to resume after this event. Nil leaves the last one standing.
    package let id: String?

    package init(name: String, data: String, id: String? = nil) {
        self.id = id
        self.name = name
        self.data = data
    }

    /// Each line of the data is a field of its own, so no text can begin another event.
    package var bytes: [UInt8] {
        let lines = data.split(omittingEmptySubsequences: false) { ["\n", "\r", "\r\n"].contains($0) }
        let idField = id.map { "id: \($0.printable)\n" } ?? ""
        return Array("\(idField)event: \(name.printable)\n\(lines.map { "data: \($0)\n" }.joined())\n".utf8)
    }

    /// Finds events in bytes that arrive in any pieces.
    package struct Reader {
        private var line: [UInt8] = []
        private var name = "message"
        private var data: [String] = []
        private var id: String?
        /// The size of the event that is not yet complete.
        package private(set) var pendingBytes = 0

        package init() {}

        package mutating func read(_ bytes: some Sequence<UInt8>) -> [ServerEvent] {
            var events: [ServerEvent] = []
            for byte in bytes where byte != UInt8(ascii: "\r") {
                pendingBytes += 1
                if byte != UInt8(ascii: "\n") {
                    line.append(byte)
                } else if line.isEmpty {
                    if !data.isEmpty {
                        events.append(ServerEvent(name: name, data: data.joined(separator: "\n"), id: id))
                    }
                    self = Reader()
                } else {
                    takeField()
                }
            }
            return events
        }

        private mutating func takeField() {
            let field = line.prefix { $0 != UInt8(ascii: ":") }
            let rest = line.dropFirst(field.count + 1)
            let value = rest.dropFirst(rest.first == UInt8(ascii: " ") ? 1 : 0).text
            if field.text == "event" { name = value }
            if field.text == "id" { id = value }
            if field.text == "data" { data.append(value) }
            line = []
        }
    }
}
