import CercaAssetFiles

extension Assets {
    package static var chat: [String: [UInt8]] { files(cerca_assets_chat()) }
}
