/// The two ways in which an export may be signed: ECDSA on P-256 over either hash. The raw values are their OIDs.
enum SignatureAlgorithm: String {
    case sha256 = "1.2.840.10045.4.3.2"
    case sha512 = "1.2.840.10045.4.3.4"
}
