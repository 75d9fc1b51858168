import CercaBase
import CercaCryptography
import CercaProtobuf
import CercaZip

/// A private key, with the id and version by which devices look up its public half.
package struct ExportSigner: Sendable {
    package let id: String
    package let version: String
    package let key: SigningKey

    package init(id: String, version: String, key: SigningKey) {
        self.id = id
        self.version = version
        self.key = key
    }

    fileprivate func describe(to info: inout ProtobufWriter) {
        info.write(3, bytes: version.utf8)
        info.write(4, bytes: id.utf8)
        info.write(5, bytes: SignatureAlgorithm.sha256.rawValue.utf8)
    }
}

extension Export {
    /// The file as it is published, with a signature from each signer. Put the newest signer first.
    /// Keys are sorted by their bytes, which hides who uploaded which.
    package func zip(signedBy signers: [ExportSigner]) throws(Failure) -> [UInt8] {
        guard (1...Self.signatureLimit).contains(signers.count) else {
            throw Failure("an export file needs from 1 to \(Self.signatureLimit) signing keys")
        }
        let contents = contents(naming: signers)
        var signatures = ProtobufWriter()
        for signer in signers {
            signatures.write(1) { signature in
                signature.write(1, message: signer.describe)
                signature.write(2, integer: 1)
                signature.write(3, integer: 1)
                signature.write(4, bytes: signer.key.sign(contents).der)
            }
        }
        return try ZipArchive.write([(Self.contentsName, contents), (Self.signaturesName, signatures.bytes)])
    }

    /// The bytes of export.bin, always as batch 1 of 1.
    package func contents(naming signers: [ExportSigner]) -> [UInt8] {
        var writer = ProtobufWriter()
        writer.write(1, fixed64: UInt64(clamping: start.seconds))
        writer.write(2, fixed64: UInt64(clamping: end.seconds))
        writer.write(3, bytes: region.utf8)
        writer.write(4, integer: 1)
        writer.write(5, integer: 1)
        for signer in signers { writer.write(6, message: signer.describe) }
        for (field, list) in [(7 as UInt64, keys), (8, revisedKeys)] {
            for key in list.sorted(by: { $0.key.bytes.lexicographicallyPrecedes($1.key.bytes) }) {
                writer.write(field, message: key.write)
            }
        }
        return Self.header + writer.bytes
    }
}

extension DiagnosisKey {
    fileprivate func write(to entry: inout ProtobufWriter) {
        entry.write(1, bytes: key.bytes)
        entry.write(2, integer: Int64(Int32(clamping: transmissionRisk)))
        entry.write(3, integer: Int64(key.start.number))
        if key.period != IntervalNumber.perDay { entry.write(4, integer: Int64(key.period)) }
        if let reportType { entry.write(5, integer: Int64(reportType.rawValue)) }
        if let daysSinceOnset { entry.write(6, zigzag: Int32(clamping: daysSinceOnset)) }
        if let variant { entry.write(8, integer: Int64(Int32(clamping: variant))) }
    }
}
