import CercaAssetFiles

extension Assets {
    package static var push: [String: [UInt8]] { files(cerca_assets_push()) }
    package static var webApp: [String: [UInt8]] { files(cerca_assets_web_app()) }
}
