import CercaBase
import CercaCommands
import CercaJSONSchema

/// An OpenAPI 3.1 description.
struct OpenAPI: Encodable {
    private struct Parameter: Encodable {
        let name: String
        let `in`: String
        let required: Bool
        var description: String?
        let schema = JSONSchema(type: "string")
    }

    private struct Payload: Encodable {
        let description: String
        let content: [String: [String: JSONSchema]]
    }

    private struct Entry: Encodable {
        let summary: String
        let description: String
        let parameters: [Parameter]
        let security: [[String: [String]]]
        let requestBody: Payload?
        let responses: [String: Payload]
    }

    private struct Problem: Decodable {
        let title: String
        let status: Int
        let detail: String
    }

    private let openapi = "3.1.0"
    private let info: [String: String]
    private let components = ["securitySchemes": ["token": ["type": "http", "scheme": "bearer"]]]
    private var paths: [String: [String: Entry]] = [:]

    init(title: String, operations: [Operation]) throws {
        info = ["title": title, "version": cercaVersion]
        let problem = Payload(
            description: "What is wrong, as in RFC 9457.",
            content: ["application/problem+json": ["schema": try JSONSchema(of: Problem.self)]])
        for operation in operations {
            let segments = operation.pattern.split(separator: "/")
            let path = segments.map { $0.hasPrefix(":") ? "/{\($0.dropFirst())}" : "/\($0)" }.joined()
            let inPath = segments.filter { $0.hasPrefix(":") }.map {
                Parameter(name: String($0.dropFirst()), in: "path", required: true)
            }
            let inQuery = operation.query.sorted { $0.key < $1.key }.map {
                Parameter(name: $0.key, in: "query", required: false, description: $0.value)
            }
            let (callers, security) = Self.callers(operation.access)
            paths[path, default: [:]][operation.method.lowercased()] = try Entry(
                summary: operation.summary, description: callers, parameters: inPath + inQuery, security: security,
                requestBody: operation.request.map { try Self.payload($0, "The request.") },
                responses: ["200": Self.payload(operation.reply, "Success."), "default": problem])
        }
    }

    private static func payload(_ body: Operation.Body, _ description: String) throws -> Payload {
        switch body {
        case .json(let type):
            Payload(description: description, content: ["application/json": ["schema": try JSONSchema(of: type)]])
        case .bytes(let mediaType):
            Payload(description: description, content: [mediaType: ["schema": JSONSchema(type: "string")]])
        }
    }

    private static func callers(_ access: Access) -> (String, [[String: [String]]]) {
        switch access {
        case .anyone: ("Needs no account.", [])
        case .signedIn, .administrators: ("For a browser that is signed in.", [])
        case .roles(let roles): ("For \(roles.map(\.id).joined(separator: ", ")).", [["token": []]])
        }
    }
}
