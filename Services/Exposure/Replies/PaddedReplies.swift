import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaServiceHost
import CercaStorage
import CercaTransport

/// Makes the padded JSON replies of the verification API and of `/v1/publish`.
struct PaddedReplies: Sendable {
    static let bodyLimit = 64_000

    let context: ServiceContext
    /// What the API calls an error's code, and the code that it gives its own failures.
    let codeField: String
    let internalCode: String

    func reply(_ body: some Encodable, status: HTTPStatus = .ok) throws -> Response {
        Response(
            status, headers: ["Content-Type": "application/json"], body: try Padding.reply(context.random).encode(body))
    }

    /// The handler, with its errors put in this API's shape.
    func catching(_ handler: @escaping Routes.Handler) -> Routes.Handler {
        { request in
            do {
                return try await handler(request)
            } catch {
                return try refusal(apiError(for: error))
            }
        }
    }

    /// What the caller should hear of an error. One that was not foreseen is thrown again.
    func apiError(for error: any Error) throws -> APIError {
        if let error = error as? APIError { return error }
        guard error is DatabaseError else { throw error }
        context.logger.log(.error, "the store is unavailable", ["cause": "\(error)"])
        return APIError(internalCode, status: .serviceUnavailable, "the store is unavailable; try again shortly")
    }

    /// For a device's routes: chaff is answered like a real request, in size and in time, and never looked at.
    func disguised(delay: Duration, _ handler: @escaping Routes.Handler) -> Routes.Handler {
        let answer = catching { request in
            request.headers[Padding.chaffHeader] == nil ? try await handler(request) : try reply([String: String]())
        }
        return delayed(min(delay, .seconds(1)), answer)
    }

    func tooLarge(code: String) -> Response? {
        try? refusal(APIError(code, status: .contentTooLarge, "the limit is \(Self.bodyLimit.grouped) bytes"))
    }

    private func refusal(_ error: APIError) throws -> Response {
        var response = try reply(["error": error.description, codeField: error.code], status: error.status)
        response.headers["Retry-After"] = error.retryAfter.map { String($0.wholeSeconds + 1) }
        return response
    }
}
