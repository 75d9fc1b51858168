import CercaAccounts
import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaTrackingAPI

/// `tracking/in/APP/TOKEN`. An app forgets a point on a success and sends it again on anything else, so a useless point
/// gets a success, and a body that was not understood never does.
struct IngestRoutes: Sendable {
    private static let pattern = "tracking/in/:app/:token"
    private static let bodyLimit = 2 << 20
    /// A larger body is read off the server's thread.
    private static let smallBody = 16 << 10
    private static let unknownToken = Problem(.unauthorized, "No device has this token. Set the device up again.")
    private static let unknownApp = Problem(
        .notFound, "The app in the path must be one of \(App.allCases.map(\.rawValue).joined(separator: ", ")).")
    private static let done = Response(headers: ["Cache-Control": "no-store"])
    private static let noFriends = Response(headers: ["Content-Type": "application/json"], body: Array("[]".utf8))
    private static let resultOK = Response(
        headers: ["Content-Type": "application/json"], body: Array(#"{"result":"ok"}"#.utf8))

    let ingest: Ingest

    var routes: Routes {
        var routes = Routes()
        routes.post(Self.pattern, as: .credentialHolders, bodyLimit: Self.bodyLimit, admission: screen, receive)
        routes.get(Self.pattern, as: .credentialHolders, receive)
        routes.get("tracking/in/gpslogger/:token/\(SetUpLinks.profileName)", as: .credentialHolders) { request in
            let token = request.parameter("token")
            guard let seconds = try await ingest.interval(for: token) else { throw Self.unknownToken }
            let links = try await SetUpLinks(siteURL: ingest.tracking.letterhead().url, token: token, seconds: seconds)
            return Response.text(links.profile).with("Cache-Control", "no-store")
        }
        return routes
    }

    static func describe(in routes: inout SiteRoutes) {
        routes.describe(
            "POST", pattern,
            "Report with a device's token. These shapes are those of the app cerca; the phone apps use their own.",
            as: .anyone, request: .json(FixBatch.self), reply: .json(FixReceipt.self))
    }

    private func screen(_ request: Request) async -> Response? {
        do {
            return try await ingest.interval(for: request.parameter("token")) == nil ? Self.unknownToken.response : nil
        } catch {
            return Problem(.serviceUnavailable, "The database does not answer. Try again.").response
        }
    }

    private func receive(_ request: Request) async throws -> Response {
        guard let app = App(rawValue: request.parameter("app")) else { throw Self.unknownApp }
        let now = ingest.tracking.now
        let delivery =
            request.body.count <= Self.smallBody
            ? Delivery(request, from: app, at: now)
            : try await onOwnThread { Delivery(request, from: app, at: now) }.get()
        guard let receipt = try await ingest.take(delivery, token: request.parameter("token")) else {
            throw Self.unknownToken
        }
        if let fault = delivery.fault {
            throw Problem(.badRequest, "This is not what \(app.title) sends, and nothing was stored: \(fault).")
        }
        switch app {
        case .traccar, .osmand, .gpslogger: return Self.done
        case .owntracks: return Self.noFriends
        case .overland: return Self.resultOK
        case .cerca: return try .json(receipt)
        }
    }
}
