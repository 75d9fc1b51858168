import CercaLibMicroHTTPD
import Glibc

/// Bytes at a fixed address, which the C library can send from directly.
/// `@unchecked Sendable` because they never change.
final class ResponseBody: @unchecked Sendable {
    /// Below this, copying into the socket costs less than the further system calls.
    private static let smallestFile = 32 << 10

    let buffer: UnsafeRawBufferPointer
    /// A file in memory, of which `buffer` is a view. The kernel sends from it without a copy.
    let file: Int32?

    /// `isKept` says that it will be sent often enough to be worth a file. Without one it is on the heap.
    init(_ bytes: [UInt8], isKept: Bool = false) {
        if isKept, bytes.count >= Self.smallestFile, let made = Self.makeFile(of: bytes) {
            (file, buffer) = made
            return
        }
        let copy = UnsafeMutableRawBufferPointer.allocate(byteCount: bytes.count, alignment: 1)
        bytes.withUnsafeBytes { copy.copyMemory(from: $0) }
        (file, buffer) = (nil, UnsafeRawBufferPointer(copy))
    }

    deinit {
        if let file {
            munmap(UnsafeMutableRawPointer(mutating: buffer.baseAddress), buffer.count)
            close(file)
        } else {
            buffer.deallocate()
        }
    }

    private static func makeFile(of bytes: [UInt8]) -> (file: Int32?, view: UnsafeRawBufferPointer)? {
        let file = cerca_memory_file()
        guard file >= 0 else { return nil }
        guard write(file, bytes, bytes.count) == bytes.count,
            let start = mmap(nil, bytes.count, PROT_READ, MAP_SHARED, file, 0), start != MAP_FAILED
        else {
            close(file)
            return nil
        }
        return (file, UnsafeRawBufferPointer(start: start, count: bytes.count))
    }
}
