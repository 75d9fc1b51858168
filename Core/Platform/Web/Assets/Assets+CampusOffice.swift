import CercaAssetFiles

extension Assets {
    package static var campusOffice: [String: [UInt8]] { files(cerca_assets_campus_office()) }
}
