/// Words for a position.
package struct Address: Hashable, Codable, Sendable {
    package enum Source: String, Codable, CaseIterable, Sendable {
        /// One of the network's named places.
        case place
        /// OpenStreetMap's data, through Nominatim.
        case nominatim
        case geoNames
        /// Nothing is known, so the text is the position itself.
        case coordinates
    }

    package let text: String
    package let source: Source
    /// What the data's licence asks to have shown with it.
    package let credit: String?

    package init(_ text: String, from source: Source) {
        self.text = text
        self.source = source
        credit = [.nominatim: "© OpenStreetMap contributors, ODbL", .geoNames: "GeoNames, CC BY 4.0"][source]
    }
}

package struct AddressRequest: Codable, Sendable {
    package let latitude: Double
    package let longitude: Double
    /// Whose position it is, if not the caller's.
    package let member: Int?

    package init(latitude: Double, longitude: Double, member: Int? = nil) {
        self.latitude = latitude
        self.longitude = longitude
        self.member = member
    }
}
