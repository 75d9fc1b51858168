import CercaLibCrypto

/// The hash of a message that arrives in pieces.
package final class RunningHash {
    package enum Function: Sendable {
        case sha256, sha512
    }

    private let context = EVP_MD_CTX_new()

    package init(_ function: Function) {
        require(EVP_DigestInit_ex2(context, function == .sha256 ? Algorithm.sha256 : Algorithm.sha512, nil))
    }

    deinit {
        EVP_MD_CTX_free(context)
    }

    package func add(_ piece: [UInt8]) {
        require(EVP_DigestUpdate(context, piece, piece.count))
    }

    /// The hash of all that has been added so far.
    package var digest: [UInt8] {
        let copy = EVP_MD_CTX_new()
        defer { EVP_MD_CTX_free(copy) }
        var output = [UInt8](repeating: 0, count: Int(EVP_MAX_MD_SIZE))
        var length: UInt32 = 0
        require(EVP_MD_CTX_copy_ex(copy, context))
        require(EVP_DigestFinal_ex(copy, &output, &length))
        return Array(output.prefix(Int(length)))
    }
}
