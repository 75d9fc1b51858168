import CercaBase
import CercaHTTPTypes
import CercaLibMicroHTTPD

/// An error that is meant for the caller, sent in the shape of RFC 9457. Any other error is logged and hidden.
package struct Problem: Error, Encodable {
    package let status: Int
    package let title: String
    package let detail: String

    package init(_ status: HTTPStatus, _ detail: String) {
        self.status = status.code
        title = String(cString: MHD_get_reason_phrase_for(UInt32(clamping: status.code)))
        self.detail = detail
    }

    package var response: Response {
        let body = (try? JSON.encode(self)) ?? []
        return Response(HTTPStatus(status), headers: ["Content-Type": "application/problem+json"], body: body)
    }
}
