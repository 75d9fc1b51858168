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
            return try JSON.decode(StrictRequest.self, from: request.body).request
        } catch {
            throw APIError("bad_request", error.description)
        }
    }
}

/// Fails on a field that the request does not have, since a misspelt one would silently change what is published.
struct StrictRequest: Decodable {
    /// A container keyed by this lists the fields that `Known` lacks.
    private struct Unknown<Known: CodingKey>: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init?(stringValue: String) {
            guard Known(stringValue: stringValue) == nil else { return nil }
            self.stringValue = stringValue
        }

        init?(intValue: Int) { nil }
    }

    let request: PublishRequest

    init(from decoder: any Decoder) throws {
        var unknown = try decoder.container(keyedBy: Unknown<PublishRequest.CodingKeys>.self).allKeys.map(\.stringValue)
        let fields = try decoder.container(keyedBy: PublishRequest.CodingKeys.self)
        if fields.contains(.temporaryExposureKeys), try !fields.decodeNil(forKey: .temporaryExposureKeys) {
            var keys = try fields.nestedUnkeyedContainer(forKey: .temporaryExposureKeys)
            while !keys.isAtEnd {
                let key = try keys.nestedContainer(keyedBy: Unknown<PublishRequest.Key.CodingKeys>.self)
                unknown += key.allKeys.map(\.stringValue)
            }
        }
        if let name = unknown.min() { throw Failure("\(name.quoted) is not a field of this request") }
        request = try PublishRequest(from: decoder)
    }
}
