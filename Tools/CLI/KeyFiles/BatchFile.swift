import CercaHTTPTypes
import ExposureKit

/// A DP-3T batch as someone saved it: protobuf or JSON, alone or after its headers, as `curl -i` writes it.
struct BatchFile {
    let path: String
    let batch: Batch
    private let body: [UInt8]
    private let signature: String?

    /// The signature travels in a header. It is looked for in `signatureFile`, the file itself, and then beside it.
    init(path: String, signatureFile: String? = nil) throws {
        self.path = path
        let (headers, body) = Self.split(try File.read(path, limit: Batch.byteLimit))
        self.body = body
        do {
            let isJSON = body.first { ![0xEF, 0xBB, 0xBF, 0x20].contains($0) } == UInt8(ascii: "{")
            batch = try isJSON ? Batch(json: body) : Batch(protobuf: body)
        } catch {
            throw Failure("\(path) is not a DP-3T batch: \(body.isEmpty ? "it is empty" : "\(error)")")
        }
        let own = headers[ResponseSignature.headerName]
        let beside = own == nil ? [path + ".sig", path + ".headers"].first(where: File.exists) : nil
        signature = try (signatureFile ?? beside).flatMap(Self.signature) ?? own
    }

    /// A saved batch is judged as of its release, so its signature does not expire on disk.
    func check(with key: VerifyingKey?) -> SignatureCheck {
        guard let signature else {
            return .missing("save the batch with curl -i, or its Signature header as \(path).sig")
        }
        guard let key else { return .unchecked }
        do {
            try ResponseSignature(header: signature, key: key, at: batch.releaseTime.instant)
                .check(covers: body, batch: batch.releaseTime)
            return .valid
        } catch {
            return .invalid(error.description)
        }
    }

    /// A file that holds the bare token, or headers.
    private static func signature(in path: String) throws -> String? {
        let contents = try File.read(path, limit: 1 << 16)
        let text = contents.text.trimmed
        guard text.contains(":") else { return text.isEmpty ? nil : text }
        return headers(in: contents[...])[ResponseSignature.headerName]
    }

    private static func split(_ contents: [UInt8]) -> (HTTPHeaders, body: [UInt8]) {
        var (last, rest) = (ArraySlice<UInt8>(), contents[...])
        // A proxy's own reply may come before the server's.
        while rest.starts(with: "HTTP/".utf8), let gap = rest.prefix(1 << 16).firstRange(of: "\r\n\r\n".utf8) {
            (last, rest) = (rest[..<gap.lowerBound], rest[gap.upperBound...])
        }
        return (headers(in: last), Array(rest))
    }

    private static func headers(in lines: ArraySlice<UInt8>) -> HTTPHeaders {
        lines.split(separator: UInt8(ascii: "\n")).reduce(into: [:]) { $0.add(line: $1) }
    }
}
