import CercaMatchKernel

/// The instructions with which identifiers are derived. Every path gives the same matches.
public enum MatchPath: String, CaseIterable, Codable, Sendable {
    /// 512-bit VAES, with SHA-256 in AVX-512.
    case vaes512
    /// 256-bit VAES, with SHA-NI.
    case vaes256
    /// AES-NI, with SHA-NI.
    case aesni
    /// Runs everywhere, and stands in for a path that the processor lacks.
    case openssl

    /// The paths that this processor can run, fastest first.
    public static let available = allCases.filter { cerca_path_is_available($0.kernel) }

    public static var fastest: MatchPath { available.first ?? .openssl }

    var kernel: cerca_path {
        switch self {
        case .vaes512: .vaes512
        case .vaes256: .vaes256
        case .aesni: .aesni
        case .openssl: .openssl
        }
    }

    /// Replaces each of the 32-byte DP-3T keys with the next day's.
    package func advance(dayKeys: inout [UInt8]) {
        cerca_dp3t_advance(kernel, &dayKeys, dayKeys.count / 32)
    }
}
