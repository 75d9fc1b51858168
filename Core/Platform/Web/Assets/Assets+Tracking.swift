import CercaAssetFiles

extension Assets {
    package static var tracking: [String: [UInt8]] { files(cerca_assets_tracking()) }
}
