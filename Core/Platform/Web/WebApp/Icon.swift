import CercaBase
import CercaLibPNG

/// The mark of `logo.svg` in white on the site's colour, drawn at the sizes that phones ask for.
enum Icon: String, CaseIterable {
    case small = "192.png"
    case large = "512.png"
    case smallMaskable = "192-maskable.png"
    case largeMaskable = "512-maskable.png"
    case apple = "apple.png"

    /// Shades below this fade from nothing to the colour, and the rest from the colour to white.
    private static let solid = 127

    var size: Int {
        switch self {
        case .small, .smallMaskable: 192
        case .large, .largeMaskable: 512
        case .apple: 180
        }
    }

    /// It fills its square, since the phone cuts its own shape out of it.
    var isMaskable: Bool { self != .small && self != .large }

    /// `colour` is `#RRGGBB`.
    func png(on colour: String) throws(Failure) -> [UInt8] {
        let channels = ([UInt8](hex: colour.dropFirst()) ?? [0, 0, 0]).map(Int.init)
        let palette = (0...255).flatMap { shade -> [UInt8] in
            let white = max(shade - Self.solid, 0)
            let mixed = channels.map { UInt8(clamping: $0 + (255 - $0) * white / (255 - Self.solid)) }
            return mixed + [UInt8(clamping: shade * 255 / Self.solid)]
        }
        // The picture is the same above and below its middle.
        let half = (0..<size / 2).map { row in (0..<size).map { shade(row: row, column: $0) } }
        let pixels = Array((half + half.reversed()).joined())

        var image = png_image()
        defer { png_image_free(&image) }
        image.version = png_uint_32(PNG_IMAGE_VERSION)
        image.format = PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA | PNG_FORMAT_FLAG_COLORMAP
        (image.width, image.height, image.colormap_entries) = (png_uint_32(size), png_uint_32(size), 256)
        var file = [UInt8](repeating: 0, count: pixels.count)
        var length = file.count
        guard png_image_write_to_memory(&image, &file, &length, 0, pixels, 0, palette) != 0 else {
            throw Failure("libpng could not encode an icon")
        }
        return Array(file.prefix(length))
    }

    /// Lengths are in the logo's units, from its centre. A maskable icon shows more of the ground around it.
    private func shade(row: Int, column: Int) -> UInt8 {
        let pixel = (isMaskable ? 80 : 64) / Double(size)
        let x = (Double(column - size / 2) + 0.5) * pixel
        let y = abs(Double(row - size / 2) + 0.5) * pixel
        func cover(_ distance: Double) -> Double { min(max(0.5 - distance / pixel, 0), 1) }
        func length(_ x: Double, _ y: Double) -> Double { (x * x + y * y).squareRoot() }
        // Three quarters of a circle, open to the right, with round ends.
        func arc(_ radius: Double) -> Double {
            let end = radius * 0.5.squareRoot()
            return cover((x > y ? length(x - end, y - end) : abs(length(x, y) - radius)) - 2.5)
        }
        let ground = isMaskable ? 1 : cover(length(max(abs(x) - 16, 0), max(y - 16, 0)) - 16)
        let mark = max(arc(21), arc(11.3) * 0.7, cover(length(x - 16, y) - 5))
        return UInt8(ground * Double(Self.solid) + mark * Double(255 - Self.solid))
    }
}
