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
                collected.assumingMemoryBound(to: HTTPHeaders.self).pointee.add(field, String(cString: value).trimmed)
                return .YES
            }
            _ = MHD_get_connection_values(connection, .HEADER_KIND, visit, collected)
        }
        return headers
    }

    /// Hands the response to the library. False closes the connection.
    func send(_ response: Response) -> Bool {
        deadline = nil
        guard let reply = Self.makeResponse(response.body) else { return false }
        defer { MHD_destroy_response(reply) }
        // The library refuses a value with a line break in it, so text cannot become a second header.
        return response.headers.fields.allSatisfy { MHD_add_response_header(reply, $0.name, $0.value) == .YES }
            && MHD_queue_response(connection, UInt32(clamping: response.status.code), reply) == .YES
    }

    /// The library sends from the body's own memory.
    private static func makeResponse(_ body: ResponseBody) -> OpaquePointer? {
        let kept = Unmanaged.passRetained(body)
        let release: MHD_ContentReaderFreeCallback = { $0.map { Unmanaged<ResponseBody>.fromOpaque($0) }?.release() }
        let response = MHD_create_response_from_buffer_with_free_callback_cls(
            body.buffer.count, body.buffer.baseAddress, release, kept.toOpaque())
        if response == nil { kept.release() }
        return response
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
