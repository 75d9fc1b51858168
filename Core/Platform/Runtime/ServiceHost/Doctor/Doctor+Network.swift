import CercaBase
import CercaCommands
import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes

extension Doctor {
    static let publicAuthorities = Option(
        "public-url-certificate-file", .text("PEM"),
        "Certificate authorities to trust for the public URL in place of the system's."
    ).setting

    private static let renewalMargin = Duration.days(14)

    /// Asks for each service as a client would, through the proxy.
    func examinePublicURL(of services: [String]) async throws -> [Finding] {
        guard let text = try invocation[Host.publicURL] else {
            let isBehindProxy = try invocation[Host.trustedProxies] != nil
            let detail = "no --public-url, so links use the address that is listened on; set it behind a proxy"
            return [Finding("public URL", isHealthy: !isBehindProxy, detail)]
        }
        let (server, client) = try (ServerURL(text), HTTPClient(certificateFile: invocation[Self.publicAuthorities]))
        func get(_ path: String) async throws -> HTTPClient.Reply {
            var request = HTTPClient.Request(server, path)
            (request.timeout, request.readsCertificate) = (.seconds(20), true)
            return try await client.send(request)
        }
        let first: HTTPClient.Reply
        do {
            first = try await get("readyz")
        } catch {
            let advice =
                "\(error)".contains("certificate")
                ? "give nginx a current one for this name, with its chain; for a private authority, set "
                    + "--public-url-certificate-file"
                : "see that nginx runs, and that this machine can reach it by that name"
            return [.bad("public URL", "\(error); \(advice)")]
        }
        var failing: [String] = []
        for service in services {
            // Only our nginx site has an address for each service.
            let own = try await get("readyz/\(service)")
            let status = own.status == .notFound ? first.status : own.status
            if status != .ok { failing.append("\(status.code) for \(service)") }
        }
        if services.isEmpty, first.status != .ok { failing.append("\(first.status.code)") }
        let advice = "see that each runs (systemctl status 'cerca-*'), and that nginx routes to it"
        let reach: Finding =
            failing.isEmpty
            ? .good("public URL", "\(server) answers")
            : .bad("public URL", "\(server) answers \(failing.joined(separator: ", ")); \(advice)")
        return [reach] + (first.certificateExpiry.map { [examineCertificate(expiring: $0)] } ?? [])
    }

    func examineProxies() throws -> Finding {
        let trusted = try invocation[Host.trustedProxies] ?? []
        func trusts(_ address: String) -> Bool {
            IPAddress(address).map { address in trusted.contains { $0.contains(address) } } ?? false
        }
        let listen = try invocation[Host.listen]
        let shared = "so all clients share one allowance of guesses"
        // Addresses kept for documentation, which no proxy has. They are only compared.
        if trusts("192.0.2.1") && trusts("203.0.113.1") {
            return .bad("proxies", "anyone can claim any address and guess without limit; narrow --trusted-proxies")
        }
        if trusted.isEmpty {
            if try invocation[Host.publicURL]?.hasPrefix("https:") == true {
                return .bad("proxies", "none is trusted, \(shared); set --trusted-proxies to nginx's address")
            }
            guard listen.host.isLoopback else {
                return .bad("proxies", "\(listen) is open to the network; listen on 127.0.0.1, behind nginx")
            }
            return .good("proxies", "none, on loopback")
        }
        if invocation.text(ofOption: Host.listen.spec.name) != nil, listen.host.isLoopback, !trusts("127.0.0.1"),
            !trusts("::1")
        {
            return .bad("proxies", "a proxy can only come from loopback, \(shared); add it to --trusted-proxies")
        }
        return .good("proxies", "X-Forwarded-For is believed from --trusted-proxies only")
    }

    private func examineCertificate(expiring expiry: Instant) -> Finding {
        guard expiry > clock.now + Self.renewalMargin else {
            return .bad("certificate", "it expires at \(expiry); renew it, and reload nginx")
        }
        return .good("certificate", "good until \(expiry.day)")
    }
}
