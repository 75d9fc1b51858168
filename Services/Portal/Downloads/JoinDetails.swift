import CercaBase
import CercaCommands
import CercaHTTPClient

/// What a device needs to join the health authority.
struct JoinDetails: Sendable {
    private static let urlOption = Option(
        "join-url", ValueKind("URL") { text throws(Failure) in try ServerURL(text) },
        "The exposure service's address, for the download page."
    ).setting
    private static let fingerprintOption = Option(
        "join-fingerprint", ValueKind("HEX", rule: "64 hexadecimal digits") { fingerprint(in: $0) },
        "The fingerprint of the authority's key, for the download page."
    ).setting

    static let options = [urlOption.spec, fingerprintOption.spec]

    let url: String
    let fingerprint: String

    /// Nil if no device would accept them.
    init?(url: String, fingerprint: String) {
        guard let url = try? ServerURL(url), let fingerprint = Self.fingerprint(in: fingerprint) else { return nil }
        self.url = url.description
        self.fingerprint = fingerprint
    }

    /// Nil if the operator gave neither setting.
    init?(_ invocation: Invocation) throws {
        let (url, fingerprint) = try (invocation[Self.urlOption], invocation[Self.fingerprintOption])
        if url == nil, fingerprint == nil { return nil }
        guard let url, let fingerprint else { throw UsageError("give both --join-url and --join-fingerprint") }
        self.init(url: url.description, fingerprint: fingerprint)
    }

    /// It leaves out `--consent`, so that nobody agrees by pasting.
    var command: String {
        let isPlain = url.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || ":/._-".contains($0)) }
        return "cercad join \(isPlain ? url : "'\(url.replacing("'", with: "%27"))'") --fingerprint \(fingerprint)"
    }

    private static func fingerprint(in text: String) -> String? {
        [UInt8](hex: text.filter { $0 != ":" && !$0.isWhitespace }).flatMap { $0.count == 32 ? $0.hex : nil }
    }
}
