import CercaBase
import CercaCryptography
import CercaProtobuf
import CercaZip
import GAEN

/// Builds the export files that `Export` would never write.
struct HandmadeExport {
    static let header = Array("EK Export v1    ".utf8)

    var fields = ProtobufWriter()

    var contents: [UInt8] { Self.header + fields.bytes }

    mutating func addKey(_ bytes: [UInt8], start: Int64 = 2_736_000, period: Int64? = nil, reportType: Int64? = nil) {
        fields.write(7) { key in
            key.write(1, bytes: bytes)
            key.write(3, integer: start)
            if let period { key.write(4, integer: period) }
            if let reportType { key.write(5, integer: reportType) }
            key.write(99, bytes: "unknown".utf8)
        }
    }

    /// One entry of export.sig, under the id "262" and the version "v1".
    static func signature(_ der: [UInt8], algorithm: String = "1.2.840.10045.4.3.2", batch: Int64 = 1) -> [UInt8] {
        var list = ProtobufWriter()
        list.write(1) { signature in
            signature.write(1) { info in
                info.write(3, bytes: "v1".utf8)
                info.write(4, bytes: "262".utf8)
                info.write(5, bytes: algorithm.utf8)
            }
            signature.write(2, integer: batch)
            signature.write(3, integer: 1)
            signature.write(4, bytes: der)
        }
        return list.bytes
    }

    static func file(_ contents: [UInt8], signatures: [UInt8]? = nil) throws -> ExportFile {
        let entries = [("readme.txt", [1]), ("export.bin", contents)] + (signatures.map { [("export.sig", $0)] } ?? [])
        return ExportFile(bytes: try ZipArchive.write(entries), name: "a.zip")
    }
}
