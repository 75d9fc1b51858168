import CercaBase

/// Adds a `padding` field that brings a JSON object to a random size, drawn without regard to what it holds.
package struct Padding: Sendable {
    /// The header that marks a request as chaff, to be answered like a real one and otherwise ignored.
    package static let chaffHeader = "X-Chaff"

    /// Longer than any padding. It is no secret, and need only resist compression within one message.
    private static let filling = Array(RandomSource(seed: 0).bytes(12_000).base64.utf8)

    private let sizes: ClosedRange<Int>
    private let random: RandomSource

    /// Room for 30 keys, a certificate and a revision token.
    package static func request(_ random: RandomSource) -> Padding { Padding(sizes: 6000...7000, random: random) }

    /// That leaves 1 to 2 KB of random bytes in every reply.
    package static func reply(_ random: RandomSource) -> Padding { Padding(sizes: 2400...2700, random: random) }

    package func encode(_ object: some Encodable) throws -> [UInt8] {
        var bytes = Array(try JSON.encode(object).dropLast())
        bytes += ((bytes.count > 1 ? "," : "") + #""padding":""#).utf8
        let room = max(random.integer(in: sizes) - bytes.count - 2, 0)
        // Base64 comes in fours, and spaces make up the rest.
        let start = random.integer(in: 0...Self.filling.count - room)
        bytes += Self.filling[start..<start + room / 4 * 4]
        bytes += ("\"" + String(repeating: " ", count: room % 4) + "}").utf8
        return bytes
    }
}
