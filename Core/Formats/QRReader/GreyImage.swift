/// A picture with one byte for each pixel, row by row.
package struct GreyImage: Sendable {
    package let width: Int
    package let height: Int
    package let pixels: [UInt8]
}
