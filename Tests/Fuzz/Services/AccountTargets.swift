import CercaBase
import CercaFuzzKit
import CercaHTTPClient
import CercaHTTPServer

@testable import CercaAccounts

private func sources(_ names: String...) -> [String] {
    names.map { "Core/Platform/Identity/Accounts/SingleSignOn/\($0).swift" }
}

/// A sign-on server on loopback, which answers each path with what the fuzzer left for it.
private let replies = Locked<[String: [UInt8]]>([:])
private let standIn = Result {
    var routes = Routes()
    let answer: Routes.Handler = { Response(body: replies.current[$0.parameter("call")] ?? []) }
    routes.get(":call", as: .anyone, answer)
    routes.post(":call", as: .anyone, bodyLimit: 1 << 16, answer)
    return try HTTPServer(routes, on: .loopback())
}

private let http = HTTPClient()
private let trip = RoundTrip(callback: "https://a.example/back", state: "s", verifier: "v", demandsPassword: false)
private let attributes = AttributeMap(id: [], name: ["cn"], mail: ["mail"], enrolment: ["n"], mailDomains: ["*"])

private func endpoint(_ call: String) throws -> Endpoint { try Endpoint("\(standIn.get().url)/\(call)") }

private func admit(_ assertion: Assertion) throws {
    let newcomer = try attributes.newcomer(from: assertion)
    let shown = newcomer.identity.id + (newcomer.name ?? "")
    require(!shown.utf8.contains { $0 < 32 }, "an id and a name have no control characters")
}

let accountTargets: [FuzzTarget] = [
    FuzzTarget(
        "cas-reply", sources: sources("Server/CASServer", "Server/LooseJSON", "Server/Assertion", "AttributeMap"),
        texts: [
            "<c:serviceResponse><c:authenticationSuccess><c:user>ana</c:user><c:attributes><c:cn>Ana</c:cn>"
                + #"<c:attribute name="mail" value="a@a.example"/></c:attributes></c:authenticationSuccess>"#
                + "</c:serviceResponse>",
            #"{"serviceResponse":{"authenticationSuccess":{"user":"ana","attributes":{"cn":["Ana"],"n":7}}}}"#,
            "<p:LogoutRequest><p:SessionIndex>ST-1</p:SessionIndex></p:LogoutRequest>",
        ]
    ) { input in
        if CASServer.ticket(inLogoutRequest: input.text) != nil { return }
        replies.withLock { $0["validate"] = input }
        let server = try CASServer(login: endpoint("login"), validation: endpoint("validate"), format: .xml)
        try admit(waiting { try await server.assertion(for: "ST-1", on: trip, using: http) })
    },
    FuzzTarget(
        "oauth-reply", sources: sources("Server/OAuthServer", "Server/LooseJSON"),
        texts: [
            #"{"access_token":"AT-1"}"# + "\0" + #"{"id":"ana","client_id":"c","attributes":[{"cn":"Ana"},{"n":1.5}]}"#,
            "access_token=AT-1&expires=60\0" + #"{"id":7,"mail":"a@a.example","x":[true,null]}"#,
        ]
    ) { input in
        let parts = input.parts(2)
        replies.withLock { ($0["token"], $0["profile"]) = (parts[0], parts[1]) }
        let server = try OAuthServer(
            login: endpoint("login"), token: endpoint("token"), profile: endpoint("profile"), clientID: "c",
            clientSecret: nil, scope: nil, tokenRequest: .form, profileRequest: .header)
        try admit(waiting { try await server.assertion(for: "code", on: trip, using: http) })
    },
    .text(
        "sign-on-settings", sources: sources("RoleRules", "Server/Endpoint"),
        seeds: ["campus:member; campus:auditor if unit=A and kind=*\nnever portal:editor", "https://a.example/cas/v"]
    ) { text in
        try acceptedByAny(try? RoleRules(text), try? Endpoint(text))
    },
]
