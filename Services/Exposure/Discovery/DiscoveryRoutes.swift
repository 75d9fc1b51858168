import CercaBase
import CercaExposureAPI
import CercaHTTPServer
import CercaServiceHost

/// The routes by which an app finds and greets the service.
struct DiscoveryRoutes: Sendable {
    let context: ServiceContext
    let signer: Signer
    let settings: ExposureSettings

    var routes: Routes {
        var routes = Routes()
        routes.get("v1", as: .anyone) { _ in
            try await signer.signed(.text("Hello from DP3T WS").with("X-HELLO", "dp3t"), at: context.clock.now)
        }
        routes.get("discovery.json", as: .anyone) { request in
            let key = try await signer.keys.ring().dp3t.key.verifyingKey
            let application = Discovery.Application(
                appId: settings.appID, description: settings.authorityName, baseURL: baseURL(for: request) + "/",
                contact: settings.contact, jwtPublicKey: Array(key.pem.utf8).base64)
            return try await signer.signed(.json(Discovery(applications: [application])), at: context.clock.now)
        }
        return routes
    }

    private func baseURL(for request: Request) -> String {
        let host = request.headers["Host"]?.filter {
            $0.isASCII && ($0.isLetter || $0.isNumber || ".-:[]".contains($0))
        }
        return context.publicURL ?? "http://\(host?.prefix(260) ?? "localhost")"
    }
}
