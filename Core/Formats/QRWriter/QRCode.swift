import CercaBase
import CercaLibQREncode

/// A QR code at error correction level M.
package struct QRCode: Hashable, Sendable {
    /// Rows of modules, true where dark, without the quiet zone.
    package let modules: [[Bool]]

    package init(_ text: String) throws(Failure) {
        guard let code = QRcode_encodeString(text, 0, QR_ECLEVEL_M, QR_MODE_8, 1) else {
            throw Failure("the text is empty, or too long for a QR code")
        }
        defer { QRcode_free(code) }
        let width = Int(code.pointee.width)
        modules = (0..<width).map { row in (0..<width).map { code.pointee.data[row * width + $0] & 1 == 1 } }
    }
}
