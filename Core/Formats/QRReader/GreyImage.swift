import CercaLibPNG

/// A picture with one byte for each pixel, row by row.
package struct GreyImage: Sendable {
    package enum Fault: Error {
        case notPNG
        case tooManyPixels
    }

    package static let pixelLimit = 16_000_000

    package let width: Int
    package let height: Int
    let pixels: [UInt8]

    /// Reads a PNG of any colour type, with white behind what is transparent. The size that its header states is
    /// checked before anything is inflated.
    package init(png file: [UInt8]) throws(Fault) {
        // libpng keeps pointers to the image and to the file between its calls, so neither may move.
        let image = UnsafeMutablePointer<png_image>.allocate(capacity: 1)
        image.initialize(to: png_image())
        image.pointee.version = png_uint_32(PNG_IMAGE_VERSION)
        defer {
            png_image_free(image)
            image.deallocate()
        }
        pixels = try file.withUnsafeBytes { Self.decode($0, with: image) }.get()
        (width, height) = (Int(image.pointee.width), Int(image.pointee.height))
    }

    private static func decode(_ file: UnsafeRawBufferPointer, with image: png_imagep) -> Result<[UInt8], Fault> {
        guard png_image_begin_read_from_memory(image, file.baseAddress, file.count) != 0 else {
            return .failure(.notPNG)
        }
        let count = UInt64(image.pointee.width) * UInt64(image.pointee.height)
        guard count <= pixelLimit else { return .failure(.tooManyPixels) }
        image.pointee.format = png_uint_32(PNG_FORMAT_GRAY)
        var pixels = [UInt8](repeating: 255, count: Int(count))
        return png_image_finish_read(image, nil, &pixels, 0, nil) != 0 ? .success(pixels) : .failure(.notPNG)
    }
}
