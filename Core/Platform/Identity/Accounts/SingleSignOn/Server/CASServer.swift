import CercaBase
import CercaHTTPClient
import CercaHTTPTypes
import CercaXML

/// The CAS protocol, 2.0 and 3.0. A reply is judged by its body, since a server may ignore the format that is asked for.
struct CASServer: Sendable {
    enum Format: String, CaseIterable, Sendable {
        case xml, json
    }

    let login: Endpoint
    let validation: Endpoint
    let format: Format

    func loginURL(for trip: RoundTrip) -> String { login.url(query(for: trip)) }

    func assertion(for ticket: String, on trip: RoundTrip, using http: HTTPClient) async throws -> Assertion {
        var query = query(for: trip)
        query["ticket"] = ticket
        if format == .json { query["format"] = "JSON" }
        let reply = try await http.send(validation.request(query: query))
        let assertion = try LooseJSON(objectIn: reply.body).map(Self.assertion) ?? Self.assertion(inXML: reply.body)
        guard reply.status == .ok, let assertion else {
            throw Failure("the validation call gave status \(reply.status.code) and no user")
        }
        return assertion
    }

    /// The ticket whose sign-in a single logout ends.
    static func ticket(inLogoutRequest text: String) -> String? {
        let elements = Element.all(in: Array(text.trimmed.utf8))
        return elements.first { $0.path == ["LogoutRequest", "SessionIndex"] }?.text.trimmed
    }

    /// The protocol has no state of its own. A ticket is good for one service URL only, so the state rides in that.
    private func query(for trip: RoundTrip) -> Form {
        var query = Form(["service": Form(["state": trip.state]).url(at: trip.callback)])
        if trip.demandsPassword { query["renew"] = "true" }
        return query
    }

    private static func assertion(in json: LooseJSON) throws -> Assertion? {
        if let failure = json["serviceResponse"]?["authenticationFailure"] {
            throw ServerRefusal(of: "validation", code: failure["code"]?.texts.first)
        }
        let success = json["serviceResponse"]?["authenticationSuccess"]
        guard let users = success?["user"]?.texts, users.count == 1 else { return nil }
        return Assertion(id: users[0], attributes: success?["attributes"]?.attributes ?? [:])
    }

    private static func assertion(inXML body: [UInt8]) throws -> Assertion? {
        let elements = Element.all(in: Array(body.text.trimmed.utf8))
        if let failure = elements.first(where: { $0.path == ["serviceResponse", "authenticationFailure"] }) {
            throw ServerRefusal(of: "validation", code: failure.attributes["code"])
        }
        let success = ["serviceResponse", "authenticationSuccess"]
        let users = elements.filter { $0.path == success + ["user"] }
        guard users.count == 1 else { return nil }
        var (nested, named): ([String: [String]], [String: [String]]) = ([:], [:])
        for element in elements where element.path.starts(with: success) {
            if element.path.last == "attribute", let name = element.attributes["name"] {
                named[name, default: []].append(element.attributes["value"] ?? element.text)
            } else if element.path.dropLast() == success + ["attributes"], let name = element.path.last {
                nested[name, default: []].append(element.text)
            }
        }
        return Assertion(id: users[0].text, attributes: nested.merging(named) { first, _ in first })
    }
}

private struct Element {
    let path: [String]
    let attributes: [String: String]
    var text = ""

    /// None, if the document is not well formed.
    static func all(in bytes: [UInt8]) -> [Element] {
        var chunks = [bytes]
        var (open, closed): ([Element], [Element]) = ([], [])
        do {
            let reader = try XMLReader(name: "the reply") { chunks.popLast() }
            while let event = try reader.next() {
                switch event {
                case .start(let name, let attributes):
                    open.append(Element(path: (open.last?.path ?? []) + [name], attributes: attributes))
                case .text(let text): if let last = open.indices.last { open[last].text += text }
                case .end: if let element = open.popLast() { closed.append(element) }
                }
            }
        } catch {
            return []
        }
        return closed
    }
}
