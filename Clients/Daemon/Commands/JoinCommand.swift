import CercaCommands
import CercaDaemonAPI

enum JoinCommand {
    private static let publicKey = Option("public-key", .pem, "The authority's key: a PEM file, or its text.")
    private static let fingerprint = Option("fingerprint", .text("HEX"), "That key's fingerprint, in its place.")
    private static let consent = Option(switch: "consent", "Agree to take part, and turn tracing on.")

    static let command = Command(
        "join", "Join a health authority.",
        details: """
            Get the key or its fingerprint from the authority itself, not from its server. With --consent you agree that
            this device sends random identifiers over Bluetooth, keeps those it hears for up to 21 days, and downloads
            the authority's published keys. What it hears never leaves it.
            """,
        options: [publicKey.spec, fingerprint.spec, consent.spec] + DaemonFlags.storeOptions, operands: .one("URL")
    ) { invocation in
        let request = try JoinRequest(
            url: invocation.operands.joined(), fingerprint: invocation[fingerprint], publicKey: invocation[publicKey])
        guard (request.fingerprint == nil) != (request.publicKey == nil) else {
            throw UsageError("give either --public-key or --fingerprint")
        }
        let status = try await DaemonFlags(invocation).call { daemon in
            let joined = try await daemon.join(request)
            return try invocation[consent] ? await daemon.setConsent(true) : joined
        }
        try invocation.finish(status, text: status.text)
    }
}
