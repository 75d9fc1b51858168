import CercaBase
import CercaCommands
import CercaExposure
import CercaFuzzKit
import CercaHTTPTypes
import CercaOutbox
import CercaServiceHost

@testable import CercaAccounts
@testable import CercaCLI
@testable import CercaHTTPServer

/// What `cerca up --demo` serves, with its handlers called directly. It runs no jobs, so it connects to nothing.
struct SampleHost: Sendable {
    let routes: Routes
    /// The headers of each of the demonstration's accounts. The last is a stranger with an API key.
    let callers: [HTTPHeaders]
    private let tree: RouteTree
    private let snapshots: Locked<[StoreSnapshot]>

    init() async throws {
        let folder = try scratchFolder.get().path("site")
        let flags = ["--data", folder, "--upload-delay", "0s", "--time-zone", "America/Santiago"]
        let host = try await Host(services, invocation: Invocation(flags, taking: UpCommand.command.options))
        try await host.site.accounts.setAddress("https://cerca.example")
        var callers: [HTTPHeaders] = []
        for email in try await Demonstration(addingTo: host).signIns.emails {
            callers.append(try await Self.signIn(accepted(MailAddress(email)), to: host.site))
        }
        self.callers = callers + [["X-API-Key": try (host.service() as ExposureService).apiKeys.inProcess]]
        routes = host.routes
        tree = RouteTree(routes)
        let stores = services.map { $0.name } + ["accounts"]
        snapshots = Locked(try stores.map { try StoreSnapshot(path: "\(folder)/\($0).sqlite") })
    }

    func route(_ method: String, _ target: String) throws -> (route: Routes.Route, parameters: [String: String]) {
        let head = try RequestHead(method: method, target: target, version: "HTTP/1.1", headers: [:])
        guard case .found(let route, let parameters) = tree.lookUp(method: method, segments: head.segments) else {
            throw Failure("no route takes \(method) \(target)")
        }
        return (route, parameters)
    }

    /// The input is a line such as `2 POST /path?query`, which begins with the caller's number, then headers, an empty
    /// line and a body. Whatever it changes is undone.
    func answer(_ input: [UInt8]) async throws -> Response {
        let gap = try accepted(input[...].find("\n\n".bytes))
        let lines = input[..<gap.lowerBound].split(separator: UInt8(ascii: "\n"))
        let words = try accepted(lines.first).split(separator: UInt8(ascii: " "), maxSplits: 2).map(\.text)
        guard words.count == 3, let caller = Int(words[0]), callers.indices.contains(caller) else {
            throw Failure("that is no request")
        }
        let headers = lines.dropFirst().reduce(into: callers[caller]) { $0.add(line: $1) }
        _ = try RequestHead(method: words[1], target: words[2], version: "HTTP/1.1", headers: headers)
        let (route, parameters) = try route(words[1], words[2])
        let request = Request(
            method: words[1], target: words[2], headers: headers, body: Array(input[gap.upperBound...]),
            client: .loopback, parameters: parameters)
        guard request.body.count <= route.bodyLimit else { return route.tooLarge }
        defer { snapshots.withLock { for snapshot in $0 { snapshot.restore() } } }
        do {
            return try await route.handler(request)
        } catch let problem as Problem {
            return problem.response
        } catch {
            return .text("\(error)", status: .internalServerError)
        }
    }

    private static func signIn(_ email: MailAddress, to site: Site) async throws -> HTTPHeaders {
        let cookie = try await site.accounts.beginSignIn(accepted(site.accounts.account(email)), agent: "")
        var headers: HTTPHeaders = ["Cookie": "\(Site.signInCookie)=\(cookie)"]
        let request = Request(
            method: "GET", target: "/", headers: headers, body: [], client: .loopback, parameters: [:])
        headers["X-Form-Token"] = site.formToken(for: try await site.identify(request))
        return headers
    }
}
