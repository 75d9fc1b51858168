import CercaBase
import CercaHTTPServer
import CercaPages
import CercaText

// A JSON route is described by its own types, so the OpenAPI description cannot drift from it.
extension SiteRoutes {
    /// `query` names what the query may hold, and what each means.
    package mutating func getJSON<Output: Codable & Sendable>(
        _ pattern: String, _ summary: String, as access: Access, query: [String: String] = [:],
        _ handler: @escaping @Sendable (Visit) async throws -> Output
    ) {
        describe("GET", pattern, summary, as: access, query: query, reply: .json(Output.self))
        get(pattern, as: access) { try await Response.json(handler($0)) }
    }

    package mutating func postJSON<Input: Decodable & Sendable, Output: Codable & Sendable>(
        _ pattern: String, _ summary: String, as access: Access, taking _: Input.Type, bodyLimit: Int = 64 << 10,
        _ handler: @escaping @Sendable (Visit, Input) async throws -> Output
    ) {
        describe("POST", pattern, summary, as: access, request: .json(Input.self), reply: .json(Output.self))
        post(pattern, as: access, bodyLimit: bodyLimit) { try await Response.json(handler($0, $0.json(Input.self))) }
    }

    /// For a call that needs no body.
    package mutating func postJSON<Output: Codable & Sendable>(
        _ pattern: String, _ summary: String, as access: Access,
        _ handler: @escaping @Sendable (Visit) async throws -> Output
    ) {
        describe("POST", pattern, summary, as: access, reply: .json(Output.self))
        post(pattern, as: access) { try await Response.json(handler($0)) }
    }

    /// Puts a route that takes or gives a file or a stream in the description. Add the route itself as usual.
    package mutating func describe(
        _ method: String, _ pattern: String, _ summary: String, as access: Access, query: [String: String] = [:],
        request: Operation.Body? = nil, reply: Operation.Body
    ) {
        operations.append(
            Operation(
                method: method, pattern: pattern, summary: summary, access: access, query: query, request: request,
                reply: reply))
    }

    /// Serves `SERVICE/api/openapi.json`, for the operations so far whose path starts with `SERVICE/`.
    package mutating func publishAPI(of service: String, title: String) {
        let own = operations.filter { $0.pattern.hasPrefix(service + "/") }
        get("\(service)/api/openapi.json", as: .anyone) { _ in try Response.json(OpenAPI(title: title, operations: own))
        }
    }
}

extension Visit {
    fileprivate func json<Input: Decodable>(_: Input.Type) throws(Mistake) -> Input {
        do {
            return try JSON.decode(Input.self, from: request.body)
        } catch {
            throw Mistake(Phrase(verbatim: "The body cannot be read: \(error)."))
        }
    }
}
