import CercaBase
import CercaHTTPTypes
import CercaLibMicroHTTPD
import Glibc

/// One connection, and the calls into the C library that concern it.
final class Peer {
    let connection: OpaquePointer
    let address: IPAddress
    /// The request in progress.
    var exchange: Exchange?
    /// When to give up on the present stage: waiting for a request, or receiving and answering one.
    var deadline: ContinuousClock.Instant?

    init(_ connection: OpaquePointer, deadline: ContinuousClock.Instant) {
        self.connection = connection
        self.deadline = deadline
        address = ListenAddress(cerca_mhd_address(connection))?.host ?? .loopback
    }

    var requestHeaders: HTTPHeaders {
        var headers: HTTPHeaders = [:]
        withUnsafeMutablePointer(to: &headers) { collected in
            let visit: MHD_KeyValueIterator = { collected, _, name, value in
                guard let collected, let name, let value else { return .YES }
                // The library glues a folded line onto a copy of the *name*, which then lies after the value.
                // An empty name gets the request refused.
                let field = name < value ? String(cString: name) : ""
                collected.assumingMemoryBound(to: HTTPHeaders.self).pointee.add(field, Peer.text(trimming: value))
                return .YES
            }
            _ = MHD_get_connection_values(connection, .HEADER_KIND, visit, collected)
        }
        return headers
    }

    /// Hands the response to the library. False closes the connection.
    func send(_ reply: PreparedReply) -> Bool {
        deadline = nil
        return withExtendedLifetime(reply) {
            MHD_queue_response(connection, UInt32(clamping: reply.status.code), reply.handle) == .YES
        }
    }

    /// A header's value without the spaces and tabs around it.
    private static func text(trimming value: UnsafePointer<CChar>) -> String {
        let isBlank: (UInt8) -> Bool = { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: "\t") }
        var bytes = UnsafeRawBufferPointer(start: value, count: strlen(value)).drop(while: isBlank)
        while bytes.last.map(isBlank) == true { bytes = bytes.dropLast() }
        return String(decoding: UnsafeRawBufferPointer(rebasing: bytes), as: UTF8.self)
    }

    /// Ends the connection. The library cannot reply in the middle of a request, so last words are written directly.
    func hangUp(saying problem: Problem? = nil) {
        deadline = nil
        let socket = cerca_mhd_socket(connection)
        if let problem {
            let body = problem.response.bodyBytes
            let head =
                "HTTP/1.1 \(problem.status) \(problem.title)\r\nConnection: close\r\nCache-Control: no-store\r\n"
                + "Content-Type: application/problem+json\r\nContent-Length: \(body.count)\r\n\r\n"
            let message = Array(head.utf8) + body
            Glibc.send(socket, message, message.count, Int32(MSG_NOSIGNAL))
        }
        shutdown(socket, Int32(SHUT_RDWR))
    }
}
