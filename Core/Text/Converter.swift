import CercaBase
import Glibc

/// Converts one encoding to UTF-8 with iconv.
final class Converter {
    let encoding: TextEncoding
    private let descriptor: iconv_t

    init(from encoding: TextEncoding) throws(Failure) {
        guard let descriptor = iconv_open("utf-8", encoding.rawValue), Int(bitPattern: descriptor) != -1 else {
            throw Failure("cannot read \(encoding.rawValue) text on this system", errno: errno)
        }
        self.encoding = encoding
        self.descriptor = descriptor
    }

    deinit {
        iconv_close(descriptor)
    }

    /// Converts as much as it can. What is left in `input` starts with an incomplete character or an invalid one.
    func convert(_ input: inout [UInt8]) -> (text: [UInt8], metInvalid: Bool) {
        // The euro sign grows the most, from one byte to three.
        var output = [UInt8](repeating: 0, count: input.count * 3)
        var unread = input.count
        var unused = output.count
        let metInvalid = input.withUnsafeMutableBytes { input in
            output.withUnsafeMutableBytes { output in
                var source = input.baseAddress?.assumingMemoryBound(to: CChar.self)
                var target = output.baseAddress?.assumingMemoryBound(to: CChar.self)
                return iconv(descriptor, &source, &unread, &target, &unused) == -1 && errno != EINVAL
            }
        }
        input.removeFirst(input.count - unread)
        output.removeLast(unused)
        do {
            // glibc lets through code points beyond the end of Unicode.
            _ = try UTF8Span(validating: output.span)
            return (output, metInvalid)
        } catch {
            return (Array(output.prefix(error.byteOffsets.lowerBound)), true)
        }
    }
}
