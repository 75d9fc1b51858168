import CercaAssetFiles

extension Assets {
    package static var campusHealth: [String: [UInt8]] { files(cerca_assets_campus_health()) }
}
