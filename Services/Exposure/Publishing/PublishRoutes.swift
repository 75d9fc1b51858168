import CercaBase
import CercaExposureAPI
import CercaHTTPServer
import CercaHTTPTypes

/// `POST /v1/publish`, as Google's key server has it.
struct PublishRoutes: Sendable {
    let publishing: Publishing
    let delay: Duration

    var routes: Routes {
        let replies = PaddedReplies(context: publishing.context, codeField: "code", internalCode: "internal_error")
        let answer = replies.disguised(delay: delay) { request in
            let isSkipping = request.headers[PublishRequest.skipStoredHeader] != nil
            return try await replies.reply(publishing.publish(Self.body(of: request), skippingStored: isSkipping))
        }
        var routes = Routes()
        routes.post(
            "v1/publish", as: .credentialHolders, bodyLimit: PaddedReplies.bodyLimit,
            tooLarge: replies.tooLarge(code: "bad_request"), answer)
        return routes
    }

    private static func body(of request: Request) throws -> PublishRequest {
        guard request.headers["Content-Type"]?.lowercased().hasPrefix("application/json") == true else {
            throw APIError("bad_request", status: .unsupportedMediaType, "Content-Type must be application/json")
        }
        do {
            _ = try JSON.decode(KnownFields.self, from: request.body)
            return try JSON.decode(PublishRequest.self, from: request.body)
        } catch {
            throw APIError("bad_request", error.description)
        }
    }
}

/// Fails on a field that the request does not have, since a misspelt one would silently change what is published.
private struct KnownFields: Decodable {
    private struct Anything: Decodable {
        init(from decoder: any Decoder) {}
    }

    init(from decoder: any Decoder) throws {
        let request = try decoder.container(keyedBy: PublishRequest.CodingKeys.self)
        let keys = try request.decodeIfPresent([[String: Anything]].self, forKey: .temporaryExposureKeys) ?? []
        let unknown =
            try Set([String: Anything](from: decoder).keys).subtracting(
                PublishRequest.CodingKeys.allCases.map(\.stringValue)
            )
            .union(Set(keys.flatMap(\.keys)).subtracting(PublishRequest.Key.CodingKeys.allCases.map(\.stringValue)))
        if let name = unknown.min() { throw Failure("\(name.quoted) is not a field of this request") }
    }
}
