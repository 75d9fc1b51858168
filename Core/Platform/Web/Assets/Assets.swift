import CercaAssetFiles

/// The files that are compiled into the programs, by name. C's `#embed` does that in a moment; SwiftPM's own way takes
/// minutes.
package enum Assets {
    package static var exposure: [String: [UInt8]] { files(cerca_assets_exposure()) }
    package static var map: [String: [UInt8]] { files(cerca_assets_map()) }
    package static var pages: [String: [UInt8]] { files(cerca_assets_pages()) }

    static func files(_ list: UnsafePointer<cerca_asset>) -> [String: [UInt8]] {
        var (files, next) = ([String: [UInt8]](), list)
        while let name = next.pointee.name {
            files[String(cString: name)] = Array(
                UnsafeBufferPointer(start: next.pointee.bytes, count: next.pointee.count))
            next += 1
        }
        return files
    }
}
