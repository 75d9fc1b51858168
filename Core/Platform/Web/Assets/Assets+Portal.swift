import CercaAssetFiles

extension Assets {
    package static var portal: [String: [UInt8]] { files(cerca_assets_portal()) }
}
