/// Exactly `count` secret bytes. It compares in constant time and prints as redacted.
package struct Secret<let count: Int>: Hashable, Sendable {
    package let bytes: [UInt8]

    package init?(_ bytes: some Collection<UInt8>) {
        guard bytes.count == count else { return nil }
        self.bytes = Array(bytes)
    }

    package init(random: RandomSource) {
        bytes = random.bytes(count)
    }

    /// For primitives that write their output in place.
    package init(filling fill: (inout [UInt8]) -> Void) {
        var bytes = [UInt8](repeating: 0, count: count)
        fill(&bytes)
        self.bytes = bytes
    }

    package static func == (left: Secret, right: Secret) -> Bool {
        zip(left.bytes, right.bytes).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }
}

extension Secret: Codable {
    package init(from decoder: any Decoder) throws {
        self = try decoder.decodeText(expecting: "base64 of \(count) bytes") {
            [UInt8](base64: $0).flatMap(Secret.init)
        }
    }

    package func encode(to encoder: any Encoder) throws {
        try bytes.base64.encode(to: encoder)
    }
}

extension Secret: CustomStringConvertible, CustomReflectable {
    package var description: String { "<redacted>" }
    package var customMirror: Mirror { Mirror(self, children: []) }
}
