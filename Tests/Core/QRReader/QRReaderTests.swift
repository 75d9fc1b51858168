import CercaBase
import CercaQRReader
import CercaQRWriter
import Testing

struct QRReaderTests {
    @Test func `what is written is read back`() throws {
        let text = "https://example.org/admin/console/newrecord?key=a+b/c%2B="
        #expect(try GreyImage(png: QRCode(text).png()).qrCodes() == [text])
    }

    @Test func `a file that is cut short is refused`() throws {
        let file = try QRCode("text").png()
        for length in [0, 7, 30, file.count / 2] {
            #expect(throws: GreyImage.Fault.notPNG) { try GreyImage(png: Array(file.prefix(length))) }
        }
    }

    @Test func `too many pixels are refused from the header alone`() throws {
        var file = try QRCode("text").png()
        file[16..<24] = [0, 0, 0x0F, 0xA1, 0, 0, 0x0F, 0xA0]
        let checksum = file[12..<29].reduce(UInt32.max) { sum, byte in
            (0..<8).reduce(sum ^ UInt32(byte)) { bits, _ in bits >> 1 ^ (bits & 1) * 0xEDB8_8320 }
        }
        file[29..<33] = ArraySlice(withUnsafeBytes(of: (~checksum).bigEndian, Array.init))
        #expect(throws: GreyImage.Fault.tooManyPixels) { try GreyImage(png: file) }
    }
}
