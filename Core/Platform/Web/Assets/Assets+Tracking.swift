import CercaAssetFiles

extension Assets {
    package static var tracking: [String: [UInt8]] { files(cerca_assets_tracking()) }
    package static var trackingPages: [String: [UInt8]] { files(cerca_assets_tracking_pages()) }
}
