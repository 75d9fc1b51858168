import CercaBase
import CercaLibPNG

extension QRCode {
    /// The light margin that the standard asks for, in modules.
    package static let quietZone = 4
    private static let pixelsPerModule = 10

    /// Whether a module is dark. Everything outside the code is light.
    package func isDark(row: Int, column: Int) -> Bool {
        modules.indices.contains(row) && modules.indices.contains(column) && modules[row][column]
    }

    /// Black on white, with the quiet zone.
    package func png() throws(Failure) -> [UInt8] {
        let span = -Self.quietZone..<modules.count + Self.quietZone
        var pixels: [UInt8] = []
        for row in span {
            let line = span.flatMap { column in
                [UInt8](repeating: isDark(row: row, column: column) ? 0 : 255, count: Self.pixelsPerModule)
            }
            for _ in 0..<Self.pixelsPerModule { pixels += line }
        }

        var image = png_image()
        defer { png_image_free(&image) }
        image.version = png_uint_32(PNG_IMAGE_VERSION)
        image.format = png_uint_32(PNG_FORMAT_GRAY)
        image.width = png_uint_32(span.count * Self.pixelsPerModule)
        image.height = image.width
        // Rows that repeat always compress to less than they were.
        var file = [UInt8](repeating: 0, count: pixels.count)
        var size = file.count
        guard png_image_write_to_memory(&image, &file, &size, 0, pixels, 0, nil) != 0 else {
            throw Failure("libpng could not encode the QR code")
        }
        return Array(file.prefix(size))
    }
}
