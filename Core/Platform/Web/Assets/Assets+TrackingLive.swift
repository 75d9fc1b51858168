import CercaAssetFiles

extension Assets {
    package static var trackingLive: [String: [UInt8]] { files(cerca_assets_tracking_live()) }
}
