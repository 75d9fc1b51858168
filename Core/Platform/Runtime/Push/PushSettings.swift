import CercaBase
import CercaCommands
import CercaHTTPClient
import CercaHTTPTypes
import CercaOutbox
import CercaServiceHost

struct PushSettings: Sendable {
    private static let networksOption = Option(
        "push-networks", .networks, "Addresses or ranges that pushes may go to, besides public ones. Default: none."
    ).setting
    private static let contactOption = Option(
        "push-contact", ValueKind("ADDRESS", rule: "a mail address") { MailAddress($0) },
        "Whom push services may write to about this site. Default: they are given the public URL."
    ).setting
    private static let ntfyOption = Option(
        "ntfy-url", .server, "The ntfy server on which members get a topic. Default: ntfy is not offered."
    ).setting
    private static let ntfyTokenOption = Option(
        "ntfy-token", .text("TOKEN"), "Its access token. Give it in the config file, where others cannot see it."
    ).setting

    static let options = [networksOption.spec, contactOption.spec, ntfyOption.spec, ntfyTokenOption.spec]

    let contact: MailAddress?
    /// The operator chose it, so it need not be public.
    let ntfyServer: ServerURL?
    let ntfyToken: String?
    private let networks: [IPNetwork]

    init(_ invocation: Invocation) throws {
        networks = try invocation[Self.networksOption] ?? []
        contact = try invocation[Self.contactOption]
        ntfyServer = try invocation[Self.ntfyOption]
        ntfyToken = try invocation[Self.ntfyTokenOption]
    }

    func allows(_ address: IPAddress) -> Bool {
        address.isPublic || networks.contains { $0.contains(address) }
    }
}

extension ValueKind<ServerURL> {
    fileprivate static let server = ValueKind("URL") { text throws(Failure) in try ServerURL(text) }
}
