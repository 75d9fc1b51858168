import CercaBase
import CercaCryptography

/// Hashes export.bin as it goes by, then judges the signatures in export.sig.
struct SignatureCheck {
    private let trust: ExportTrust
    private let signatures: Result<[ExportSignature], Failure>
    private var attempts: [(signature: ExportSignature, key: VerifyingKey)] = []
    private var hashes: [RunningHash.Function: RunningHash] = [:]

    init(signatureFile: [UInt8], trust: ExportTrust) {
        self.trust = trust
        signatures = Result { () throws(Failure) in try ExportSignature.list(in: signatureFile) }
        for signature in (try? signatures.get()) ?? [] {
            attempts += trust.candidates(for: signature.signer).map { (signature, $0) }
        }
        for function in Set(attempts.map(\.signature.hashFunction)) { hashes[function] = RunningHash(function) }
    }

    func add(_ piece: [UInt8]) {
        for hash in hashes.values { hash.add(piece) }
    }

    /// The summary with its verdict filled in. All of export.bin has been added by now.
    func judging(_ summary: ExportSummary) -> ExportSummary {
        var summary = summary
        if (try? signatures.get())?.isEmpty == true {
            summary.signature = .missing
        } else if case .unchecked = trust {
            summary.signature = .unchecked
        } else {
            summary.signatureProblem = problem(with: summary)
            summary.signature = summary.signatureProblem == nil ? .valid : .invalid
        }
        return summary
    }

    private func problem(with summary: ExportSummary) -> String? {
        let all: [ExportSignature]
        do {
            all = try signatures.get()
        } catch {
            return "its \(Export.signaturesName) cannot be read: \(error)"
        }
        guard !attempts.isEmpty else {
            let names = all.map { "\($0.signer.id.quoted) version \($0.signer.version.quoted)" }
            return "it is signed only by keys that are not trusted: \(names.joined(separator: ", "))"
        }
        let verified = attempts.filter { signature, key in
            hashes[signature.hashFunction].map { key.verifies(signature.value, ofDigest: $0.digest) } ?? false
        }
        guard !verified.isEmpty else { return "it was altered, or signed with another key" }
        guard case .keys = trust else { return nil }
        guard all.count == summary.signers.count else {
            return "it has \(all.count.counting("signature")) but names \(summary.signers.count.counting("signer"))"
        }
        let problems = verified.compactMap { labelProblem(of: $0.signature, in: summary) }
        return problems.count == verified.count ? problems.first : nil
    }

    private func labelProblem(of signature: ExportSignature, in summary: ExportSummary) -> String? {
        guard signature.algorithm != nil else {
            return "its signature names the unknown algorithm \(signature.signer.algorithm.quoted)"
        }
        guard let number = summary.batchNumber, let size = summary.batchSize, 1 <= number, number <= size,
            signature.batchNumber == number, signature.batchSize == size
        else { return "its batch number is not within its batch size, or differs from its signature's" }
        return nil
    }
}

extension ExportTrust {
    fileprivate func candidates(for signer: SignerInfo) -> [VerifyingKey] {
        switch self {
        case .keys(let keys): keys.filter { $0.id == signer.id && $0.version == signer.version }.map(\.key)
        case .anyOf(let keys): keys
        case .unchecked: []
        }
    }
}
