import CercaBase
import CercaLibZBar

extension GreyImage {
    /// zbar's name for grey pixels, `Y800`.
    private static let format: UInt = 0x3030_3859

    /// The text of each QR code in the picture, dark on light or the reverse. It can take a second.
    package func qrCodes() -> [String] {
        guard let scanner = zbar_image_scanner_create() else { return [] }
        defer { zbar_image_scanner_destroy(scanner) }
        guard let image = zbar_image_create() else { return [] }
        defer { zbar_image_destroy(image) }
        zbar_image_scanner_set_config(scanner, ZBAR_NONE, ZBAR_CFG_ENABLE, 0)
        zbar_image_scanner_set_config(scanner, ZBAR_QRCODE, ZBAR_CFG_ENABLE, 1)
        zbar_image_set_format(image, Self.format)
        zbar_image_set_size(image, UInt32(clamping: width), UInt32(clamping: height))
        func scan(_ pixels: UnsafeRawBufferPointer) -> [String] {
            zbar_image_set_data(image, pixels.baseAddress, UInt(pixels.count), nil)
            guard zbar_scan_image(scanner, image) > 0, let first = zbar_image_first_symbol(image) else { return [] }
            return sequence(first: first) { zbar_symbol_next($0) }.map { symbol in
                let length = Int(zbar_symbol_get_data_length(symbol))
                return UnsafeRawBufferPointer(start: zbar_symbol_get_data(symbol), count: length).text
            }
        }
        let found = pixels.withUnsafeBytes(scan)
        return found.isEmpty ? pixels.map { ~$0 }.withUnsafeBytes(scan) : found
    }
}
