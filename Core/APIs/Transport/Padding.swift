import CercaBase

/// Adds a `padding` field that brings a JSON object to a random size, drawn without regard to what it holds.
package struct Padding: Sendable {
    /// The header that marks a request as chaff, to be answered like a real one and otherwise ignored.
    package static let chaffHeader = "X-Chaff"

    private let sizes: ClosedRange<Int>
    private let random: RandomSource

    /// Room for 30 keys, a certificate and a revision token.
    package static func request(_ random: RandomSource) -> Padding { Padding(sizes: 6000...7000, random: random) }

    /// That leaves 1 to 2 KB of random bytes in every reply.
    package static func reply(_ random: RandomSource) -> Padding { Padding(sizes: 2400...2700, random: random) }

    package func encode(_ object: some Encodable) throws -> [UInt8] {
        let plain = try JSON.encode(object).dropLast()
        let opening = plain + ((plain.count > 1 ? "," : "") + #""padding":""#).utf8
        let room = max(random.integer(in: sizes) - opening.count - 2, 0)
        // The filling is no secret, and the secure source would take longer over it than all else in a reply.
        let filling = RandomSource(seed: random.next()).bytes(room / 4 * 3)
        // Base64 comes in fours, and spaces make up the rest.
        let closing = filling.base64 + "\"" + String(repeating: " ", count: room % 4) + "}"
        return Array(opening) + closing.utf8
    }
}
