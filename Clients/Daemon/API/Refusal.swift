import CercaDaemonAPI
import CercaHTTPServer
import CercaHTTPTypes
import CercaText
import ExposureKit

/// An error in the shape of RFC 9457, with a trouble's fields as its extension.
struct Refusal: Encodable {
    private enum Field: CodingKey {
        case status, title
    }

    private let status: HTTPStatus
    private let trouble: Trouble

    init(_ error: any Error, in language: Language) {
        if let bad = error as? BadValue {
            (status, trouble) = (.badRequest, bad.advice.trouble(in: language, detail: bad.detail))
        } else if let saved = error as? SavedReport {
            (status, trouble) = (.serviceUnavailable, saved.cause.pendingTrouble(in: language))
        } else {
            let known = error as? DeviceError ?? .database("\(error)")
            (status, trouble) = (Self.status(of: known), known.trouble(in: language))
        }
    }

    var response: Response {
        Response(status, headers: ["Content-Type": "application/problem+json"], body: (try? JSON.encode(self)) ?? [])
    }

    func encode(to encoder: any Encoder) throws {
        try trouble.encode(to: encoder)
        var fields = encoder.container(keyedBy: Field.self)
        try fields.encode(status.code, forKey: .status)
        try fields.encode(trouble.cause, forKey: .title)
    }

    private static func status(of error: DeviceError) -> HTTPStatus {
        switch error {
        case .badURL: .badRequest
        case .codeRefused: .forbidden
        case .database: .internalServerError
        case .server, .badFile, .network, .signature, .clockSkew, .rateLimited, .cancelled: .serviceUnavailable
        default: .conflict
        }
    }
}
