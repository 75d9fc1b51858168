import CercaHTTPTypes
import ExposureKit
import GAEN

/// A published key file of either protocol, told apart by its contents.
/// It may be alone or after its headers, as `curl -i` writes it.
enum KeyFile {
    case batch(BatchFile)
    case export(ExportFile)

    init(path: String, signatureFile: String? = nil) throws {
        if ExportFile.isAnnounced(atPath: path) {
            self = .export(ExportFile(path: path))
            return
        }
        let (headers, body) = try Self.split(File.read(path, limit: Batch.byteLimit), from: path)
        if ExportFile.isAnnounced(by: body) {
            self = .export(ExportFile(bytes: body, name: path))
        } else {
            self = .batch(try BatchFile(path: path, headers: headers, body: body, signatureFile: signatureFile))
        }
    }

    private static func split(_ contents: [UInt8], from path: String) throws -> (HTTPHeaders, body: [UInt8]) {
        var (last, rest) = (ArraySlice<UInt8>(), contents[...])
        // A proxy's own reply may come before the server's.
        while rest.starts(with: "HTTP/".utf8), let gap = rest.prefix(1 << 16).firstRange(of: "\r\n\r\n".utf8) {
            (last, rest) = (rest[..<gap.lowerBound], rest[gap.upperBound...])
        }
        let statusLine = last.prefix { $0 != UInt8(ascii: "\r") }.text
        guard last.isEmpty || statusLine.split(separator: " ").dropFirst().first == "200" else {
            throw Failure("\(path) holds the server's refusal, \(statusLine.quoted): \(rest.prefix(200).text.quoted)")
        }
        return (HTTPHeaders(lines: last), Array(rest))
    }
}

extension HTTPHeaders {
    init(lines: ArraySlice<UInt8>) {
        self = lines.split(separator: UInt8(ascii: "\n")).reduce(into: [:]) { $0.add(line: $1) }
    }
}
