import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaVerificationAPI

/// The routes of Google's verification server.
struct VerificationRoutes: Sendable {
    private struct BatchRequest: Decodable {
        let codes: [IssueRequest]
    }

    private struct BatchReply: Encodable {
        let codes: [Outcome]
        let error: String?
        let errorCode: String?
    }

    private enum Outcome: Encodable {
        case issued(IssueReply)
        case refused(APIError)

        func encode(to encoder: any Encoder) throws {
            switch self {
            case .issued(let reply): try reply.encode(to: encoder)
            case .refused(let error): try ["error": error.description, "errorCode": error.code].encode(to: encoder)
            }
        }
    }

    private static let batchLimit = 10

    private let issuing: Issuing
    private let certificates: Certificates
    private let apiKeys: APIKeys
    private let replies: PaddedReplies

    init(_ issuing: Issuing, _ certificates: Certificates, apiKeys: APIKeys) {
        self.issuing = issuing
        self.certificates = certificates
        self.apiKeys = apiKeys
        replies = PaddedReplies(
            context: certificates.context, codeField: "errorCode", internalCode: "internal_server_error")
    }

    var routes: Routes {
        var routes = Routes()
        add("issue", as: .admin, to: &routes) { try await replies.reply(issuing.issue(body(of: $0))) }
        add("batch-issue", as: .admin, to: &routes) { try await issueAll(body(of: $0)) }
        add("checkcodestatus", as: .admin, to: &routes) {
            try await replies.reply(issuing.codes.status(of: (body(of: $0) as CodeReference).uuid))
        }
        add("expirecode", as: .admin, to: &routes) {
            try await replies.reply(issuing.codes.expire((body(of: $0) as CodeReference).uuid))
        }
        add("verify", as: .device, to: &routes) {
            try await replies.reply(certificates.verify(body(of: $0), from: $0.client))
        }
        add("certificate", as: .device, to: &routes) { try await replies.reply(certificates.certify(body(of: $0))) }
        return routes
    }

    private func add(
        _ name: String, as role: APIKeys.Role, to routes: inout Routes, _ handler: @escaping Routes.Handler
    ) {
        let answer = role == .device ? replies.disguised(delay: issuing.settings.uploadDelay, handler) : handler
        let guarded = replies.catching { request in
            try await apiKeys.require(role, of: request)
            return try await answer(request)
        }
        routes.post(
            "api/" + name, as: .credentialHolders, bodyLimit: PaddedReplies.bodyLimit,
            tooLarge: replies.tooLarge(code: "unparsable_request"),
            guarded)
    }

    /// Each code stands alone. The outer status and error are the first failure's.
    private func issueAll(_ batch: BatchRequest) async throws -> Response {
        guard (1...Self.batchLimit).contains(batch.codes.count) else {
            throw APIError("unparsable_request", "codes must hold from 1 to \(Self.batchLimit) requests")
        }
        var outcomes: [Outcome] = []
        var first: APIError?
        for request in batch.codes {
            do {
                outcomes.append(.issued(try await issuing.issue(request)))
            } catch {
                // Codes that were issued before a failure of the store must still reach the caller.
                let refusal = try replies.apiError(for: error)
                outcomes.append(.refused(refusal))
                first = first ?? refusal
            }
        }
        let reply = BatchReply(codes: outcomes, error: first?.description, errorCode: first?.code)
        return try replies.reply(reply, status: first?.status ?? .ok)
    }

    private func body<Body: Decodable>(of request: Request) throws -> Body {
        do {
            return try JSON.decode(Body.self, from: request.body)
        } catch {
            throw APIError("unparsable_request", error.description)
        }
    }
}
