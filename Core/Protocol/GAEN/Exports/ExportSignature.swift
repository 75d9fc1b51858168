import CercaBase
import CercaCryptography
import CercaProtobuf

/// One entry of export.sig. Nothing signs its labels, so they only say which key to try.
struct ExportSignature {
    private(set) var signer = SignerInfo()
    private(set) var batchNumber: Int?
    private(set) var batchSize: Int?
    private(set) var value = ECDSASignature(der: [])

    static func list(in bytes: [UInt8]) throws(Failure) -> [ExportSignature] {
        var signatures: [ExportSignature] = []
        var reader = ProtobufReader(bytes[...])
        while let field = try reader.next() {
            guard case (1, .bytes(let entry)) = field else { continue }
            guard signatures.count < Export.signatureLimit else {
                throw Failure("it has more than the limit of \(Export.signatureLimit) signatures")
            }
            signatures.append(try ExportSignature(protobuf: entry))
        }
        return signatures
    }

    private init(protobuf bytes: ArraySlice<UInt8>) throws(Failure) {
        var reader = ProtobufReader(bytes)
        while let field = try reader.next() {
            switch field {
            case (1, .bytes(let info)): signer = try SignerInfo(protobuf: info)
            case (2, .integer(let number)): batchNumber = Int(Int32(truncatingIfNeeded: number))
            case (3, .integer(let number)): batchSize = Int(Int32(truncatingIfNeeded: number))
            case (4, .bytes(let der)): value = ECDSASignature(der: Array(der))
            default: continue
            }
        }
    }

    var algorithm: SignatureAlgorithm? { SignatureAlgorithm(rawValue: signer.algorithm) }

    var hashFunction: RunningHash.Function { algorithm == .sha512 ? .sha512 : .sha256 }
}
