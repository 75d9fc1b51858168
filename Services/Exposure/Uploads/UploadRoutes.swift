import CercaBase
import CercaExposureAPI
import CercaHTTPServer
import CercaStorage

/// `POST /v1/exposed` and `/v1/exposedlist`. Errors are plain text, as the original server's are.
struct UploadRoutes: Sendable {
    private static let bodyLimit = 16 << 10

    private let uploads: Uploads
    private let signer: Signer
    private let delay: Duration

    init(_ uploads: Uploads, signer: Signer, delay: Duration) {
        self.uploads = uploads
        self.signer = signer
        self.delay = delay
    }

    var routes: Routes {
        var routes = Routes()
        routes.post(
            "v1/exposed", as: .credentialHolders, bodyLimit: Self.bodyLimit,
            delayed(delay) { try await answer($0, isList: false) })
        routes.post(
            "v1/exposedlist", as: .credentialHolders, bodyLimit: Self.bodyLimit,
            delayed(delay) { try await answer($0, isList: true) })
        return routes
    }

    private func answer(_ request: Request, isList: Bool) async throws -> Response {
        guard request.headers["User-Agent"]?.isEmpty == false else {
            return .text("User-Agent is missing; send appId;appVersion;OS;osVersion", status: .badRequest)
        }
        let now = uploads.context.clock.now
        let upload: KeyUpload
        do {
            upload =
                if isList { try KeyUpload(list: request.body, now: now) } else {
                    try KeyUpload(single: request.body, now: now)
                }
        } catch {
            return .text(error.description, status: .badRequest)
        }
        return try await unavailableOnDatabaseFailure(logger: uploads.context.logger) {
            switch try await uploads.refusal(of: upload, from: request.client) {
            case nil, .spent: try await signer.signed(Response(), at: now)
            case .wrongType: .text("Only a code for a confirmed test can be used here", status: .forbidden)
            case .unknown, .expired:
                .text("authData.value must be a 12-digit code that is unused and has not expired", status: .forbidden)
            case .blocked(let wait):
                .text(
                    "Too many wrong codes came from this address: the limit is \(uploads.codes.guesses.allowance) "
                        + "an hour; try again later", status: .tooManyRequests
                )
                .with("Retry-After", String(wait.wholeSeconds + 1))
            }
        }
    }
}
