import CercaBase
import CercaCommands
import CercaServiceHost

extension SigningKeys {
    private static let root = Option(switch: "root", "The root key, which devices pin and which never changes.")
    private static let dp3t = Option(
        switch: "dp3t", "The key that signs DP-3T replies, if rotation has left it behind.")
    private static let rotateDP3T = Option(
        switch: "dp3t", "Rotate the DP-3T key too. The original apps, which have it built in, will stop syncing.")
    private static let revoke = Option(
        switch: "revoke",
        "Stop trusting older keys, except the DP-3T key for DP-3T. Devices pass over what they signed.")

    static let publicKeyCommand = Command(
        "public-key", "Print the public key that verifies batches and export files.",
        details: """
            After a rotation it prints every key that is still trusted, newest first. With --json it gives the newest \
            alone, with its fingerprint, with which a device joins, and the base64 form that the Android apps take.
            """,
        options: [root.spec, dp3t.spec] + StoreLocation.options
    ) { invocation in
        let ring = try await ExposureService.open(invocation).keys.ring()
        let signer = try invocation[dp3t] ? ring.dp3t : ring.current
        let key = try invocation[root] ? ring.root : signer.key.verifyingKey
        let names = try invocation[root] ? [:] : ["id": signer.id, "version": signer.version]
        let forms = ["pem": key.pem, "fingerprint": key.fingerprint, "base64": Array(key.pem.utf8).base64]
        let trusted = ring.list.keys + ring.list.dp3tKeys.filter { !ring.list.keys.contains($0) }
        let shown = try invocation[root] || invocation[dp3t] ? [key] : trusted.map(\.key)
        try invocation.finish(forms.merging(names) { $1 }, text: shown.map(\.pem).joined().trimmed)
    }

    static let rotateCommand = Command(
        "rotate-key", "Sign new export files with a new key.",
        details: "It needs the root key's file among the secrets. Replicas and devices follow by themselves.",
        options: [rotateDP3T.spec, revoke.spec, ExposureSettings.keyIDOption.spec] + StoreLocation.options
    ) { invocation in
        let keys = try await ExposureService.open(invocation).keys
        let ring = try await keys.rotate(includingDP3T: invocation[rotateDP3T], revokingOthers: invocation[revoke])
        try invocation.finish(
            ["version": ring.current.version, "dp3tVersion": ring.dp3t.version],
            text:
                "Export files are now signed with \(ring.current.version), and DP-3T replies with \(ring.dp3t.version)."
        )
    }
}
