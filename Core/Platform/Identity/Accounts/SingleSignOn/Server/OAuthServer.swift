import CercaBase
import CercaCryptography
import CercaHTTPClient
import CercaHTTPTypes

/// The authorization code flow with PKCE, as every generation of Apereo CAS answers it. A reply is judged by its body,
/// since old servers send errors with status 200 and JSON as plain text.
struct OAuthServer: Sendable {
    enum TokenRequest: String, CaseIterable, Sendable {
        case form, query
    }

    enum ProfileRequest: String, CaseIterable, Sendable {
        case header, query
    }

    let login: Endpoint
    let token: Endpoint
    let profile: Endpoint
    let clientID: String
    let clientSecret: String?
    let scope: String?
    let tokenRequest: TokenRequest
    let profileRequest: ProfileRequest

    func loginURL(for trip: RoundTrip) -> String {
        var query = Form([
            "response_type": "code", "client_id": clientID, "redirect_uri": trip.callback, "state": trip.state,
            "code_challenge": SHA256.hash(Array(trip.verifier.utf8)).base64URL, "code_challenge_method": "S256",
        ])
        query["scope"] = scope
        if trip.demandsPassword { (query["renew"], query["prompt"]) = ("true", "login") }
        return login.url(query)
    }

    func assertion(for code: String, on trip: RoundTrip, using http: HTTPClient) async throws -> Assertion {
        let accessToken = try await exchange(code, on: trip, using: http)
        var request = profile.request(query: profileRequest == .query ? Form(["access_token": accessToken]) : Form())
        request.headers["Accept"] = "application/json"
        if profileRequest == .header { request.headers["Authorization"] = "Bearer \(accessToken)" }
        return try assertion(in: await http.send(request))
    }

    private func exchange(_ code: String, on trip: RoundTrip, using http: HTTPClient) async throws -> String {
        var fields = Form([
            "grant_type": "authorization_code", "client_id": clientID, "code": code, "redirect_uri": trip.callback,
            "code_verifier": trip.verifier,
        ])
        fields["client_secret"] = clientSecret
        let request = tokenRequest == .form ? token.request(form: fields) : token.request(query: fields, form: Form())
        let reply = try await http.send(request)
        let json = LooseJSON(objectIn: reply.body)
        let text = json == nil ? try? Form(encoded: reply.body.text.trimmed.utf8) : nil
        func field(_ name: String) -> String? { json?[name]?.texts.first ?? text?[name] }
        // The oldest servers name the error with no key before it.
        let bare = text?.fields.first { $0.name.hasPrefix("invalid_") }?.name
        if let error = field("error") ?? bare { throw ServerRefusal(of: "token", code: error) }
        guard reply.status == .ok, let accessToken = field("access_token"), !accessToken.isEmpty else {
            throw Failure("the token call gave status \(reply.status.code) and no token")
        }
        return accessToken
    }

    private func assertion(in reply: HTTPClient.Reply) throws -> Assertion {
        let json = LooseJSON(objectIn: reply.body)
        if let error = json?["error"] { throw ServerRefusal(of: "profile", code: error.texts.first) }
        guard reply.status == .ok, let json, let ids = json["id"]?.texts, ids.count == 1 else {
            throw Failure("the profile call gave status \(reply.status.code) and no id")
        }
        guard json["client_id"].map({ $0.texts == [clientID] }) ?? true else {
            throw Failure("the profile was issued to another client")
        }
        let nested = json["attributes"]?.attributes ?? [:]
        return Assertion(id: ids[0], attributes: json.attributes.merging(nested) { $1 })
    }
}
