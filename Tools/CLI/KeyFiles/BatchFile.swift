import CercaHTTPTypes
import CercaMatching
import ExposureKit

/// A DP-3T batch as someone saved it: protobuf or JSON.
struct BatchFile {
    let path: String
    private let body: [UInt8]
    private let signature: String?

    /// The signature travels in a header. It is looked for in `signatureFile`, the file itself, and then beside it.
    init(path: String, headers: HTTPHeaders, body: [UInt8], signatureFile: String?) throws {
        self.path = path
        self.body = body
        let own = headers[ResponseSignature.headerName]
        let beside = own == nil ? [path + ".sig", path + ".headers"].first(where: File.exists) : nil
        signature = try (signatureFile ?? beside).flatMap(Self.signature) ?? own
    }

    func batch() throws(Failure) -> Batch {
        try explaining { try isJSON ? Batch(json: body) : Batch(protobuf: body) }
    }

    func outcome(with matcher: ContactMatcher) throws(Failure) -> ContactMatcher.Outcome {
        try explaining { try isJSON ? matcher.outcome(of: Batch(json: body)) : matcher.outcome(ofProtobuf: body) }
    }

    /// A saved batch is judged as of its release, so its signature does not expire on disk.
    func check(with keys: [VerifyingKey]?, releasedAt release: ReleaseTime) -> SignatureCheck {
        guard let signature else {
            return .missing("save the batch with curl -i, or its Signature header as \(path).sig")
        }
        guard let keys else { return .unchecked }
        do {
            try ResponseSignature(header: signature, keys: keys, at: release.instant)
                .check(covers: body, batch: release)
            return .valid
        } catch {
            return .invalid(error.description)
        }
    }

    private var isJSON: Bool {
        body.first { ![0xEF, 0xBB, 0xBF, 0x20, 0x09, 0x0A, 0x0D].contains($0) } == UInt8(ascii: "{")
    }

    private func explaining<Value>(_ read: () throws -> Value) throws(Failure) -> Value {
        do {
            return try read()
        } catch {
            throw Failure("\(path) is not a DP-3T batch or a GAEN export: \(body.isEmpty ? "it is empty" : "\(error)")")
        }
    }

    /// A file that holds the bare token, or headers.
    private static func signature(in path: String) throws -> String? {
        let contents = try File.read(path, limit: 1 << 16)
        let text = contents.text.trimmed
        guard text.contains(":") else { return text.isEmpty ? nil : text }
        return HTTPHeaders(lines: contents[...])[ResponseSignature.headerName]
    }
}
