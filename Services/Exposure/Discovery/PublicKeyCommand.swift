import CercaBase
import CercaCommands
import CercaServiceHost

extension ExposureService {
    static let publicKeyCommand = Command(
        "public-key", "Print the public key that devices pin.",
        details: "With --json it also gives the key's fingerprint, and the base64 form that the Android apps take.",
        options: StoreLocation.options
    ) { invocation in
        let key = try await open(invocation).publicKey
        try invocation.finish(
            ["pem": key.pem, "fingerprint": key.fingerprint, "base64": Array(key.pem.utf8).base64],
            text: key.pem.trimmed)
    }
}
