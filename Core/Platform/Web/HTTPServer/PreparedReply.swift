import CercaHTTPTypes
import CercaLibMicroHTTPD
import Glibc

/// A response in the C library's form, which any number of connections can send at once.
final class PreparedReply {
    let status: HTTPStatus
    let handle: OpaquePointer

    init?(_ response: Response) {
        guard let handle = Self.makeHandle(fromFileOf: response.body) ?? Self.makeHandle(fromBufferOf: response.body)
        else { return nil }
        self.handle = handle
        status = response.status
        // The library refuses a value with a line break in it, so text cannot become a second header.
        guard response.headers.fields.allSatisfy({ MHD_add_response_header(handle, $0.name, $0.value) == .YES }) else {
            return nil
        }
    }

    deinit {
        // The library keeps it for as long as a connection is still sending it.
        MHD_destroy_response(handle)
    }

    private static func makeHandle(fromFileOf body: ResponseBody) -> OpaquePointer? {
        // The library closes the descriptor that it is given.
        guard let copy = body.file.map({ fcntl($0, F_DUPFD_CLOEXEC, 0) }), copy >= 0 else { return nil }
        let handle = MHD_create_response_from_fd(body.buffer.count, copy)
        if handle == nil { close(copy) }
        return handle
    }

    private static func makeHandle(fromBufferOf body: ResponseBody) -> OpaquePointer? {
        let kept = Unmanaged.passRetained(body)
        let release: MHD_ContentReaderFreeCallback = { $0.map { Unmanaged<ResponseBody>.fromOpaque($0) }?.release() }
        let handle = MHD_create_response_from_buffer_with_free_callback_cls(
            body.buffer.count, UnsafeMutableRawPointer(mutating: body.buffer.baseAddress), release, kept.toOpaque())
        if handle == nil { kept.release() }
        return handle
    }
}
