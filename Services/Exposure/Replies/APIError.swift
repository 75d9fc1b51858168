import CercaHTTPTypes

/// A refusal in the terms of Google's servers: a status, a code for programs and a message for people.
package struct APIError: Error, CustomStringConvertible {
    let status: HTTPStatus
    package let code: String
    package let description: String
    var retryAfter: Duration?

    init(_ code: String, status: HTTPStatus = .badRequest, _ message: String) {
        self.status = status
        self.code = code
        description = message
    }

    static func tooManyGuesses(limit: Int, wait: Duration) -> APIError {
        var error = APIError(
            "too_many_guesses", status: .tooManyRequests,
            "too many wrong codes came from this address: the limit is \(limit) an hour; try again later")
        error.retryAfter = wait
        return error
    }
}
