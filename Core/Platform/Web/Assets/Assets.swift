import CercaAssetFiles

/// The files that are compiled into the programs. C's `#embed` does that in a moment; SwiftPM's own way takes minutes.
package enum Assets {
    package static var exposureOpenAPI: [UInt8] { contents(of: cerca_exposure_openapi()) }

    private static func contents(of asset: cerca_asset) -> [UInt8] {
        Array(UnsafeBufferPointer(start: asset.bytes, count: asset.count))
    }
}
