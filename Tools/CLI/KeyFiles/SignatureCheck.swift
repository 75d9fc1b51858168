import CercaCommands
import ExposureKit
import GAEN

/// What became of checking a key file's signature.
enum SignatureCheck {
    case valid
    /// There is one, but no key was given.
    case unchecked
    case invalid(String)
    case missing(String)

    static let keyOption = Option(
        "public-key", .publicKey, "Check signatures with these keys: a PEM file, or its text.")

    init(_ summary: ExportSummary) {
        switch summary.signature {
        case .valid: self = .valid
        case .unchecked: self = .unchecked
        case .invalid: self = .invalid(summary.signatureProblem ?? "")
        case .missing: self = .missing("an export's is the export.sig in its zip")
        }
    }

    var name: String {
        switch self {
        case .valid: "valid"
        case .unchecked: "unchecked"
        case .invalid: "invalid"
        case .missing: "missing"
        }
    }

    /// For when a key was given.
    func requireValid(_ path: String) throws(Failure) {
        switch self {
        case .valid, .unchecked: return
        case .invalid(let cause): throw Failure("the signature of \(path) is invalid: \(cause)")
        case .missing(let advice): throw Failure("\(path) has no signature; \(advice)")
        }
    }
}

extension ValueKind<[VerifyingKey]> {
    fileprivate static let publicKey = ValueKind("PEM") { text throws(Failure) in
        let pem = try ValueKind<String>.pemText(text)
        let blocks = pem.split(separator: "-----BEGIN", omittingEmptySubsequences: false).dropFirst()
        var keys: [VerifyingKey] = []
        for block in blocks.isEmpty ? [pem] : blocks.map({ "-----BEGIN" + $0 }) {
            keys.append(try VerifyingKey(pem: block))
        }
        return keys
    }
}
