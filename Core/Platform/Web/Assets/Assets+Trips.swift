import CercaAssetFiles

extension Assets {
    package static var trips: [String: [UInt8]] { files(cerca_assets_trips()) }
}
