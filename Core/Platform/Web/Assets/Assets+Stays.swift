import CercaAssetFiles

extension Assets {
    package static var stays: [String: [UInt8]] { files(cerca_assets_stays()) }
}
