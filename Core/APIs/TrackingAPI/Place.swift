/// A circle that a network has named.
package struct Place: Hashable, Codable, Sendable {
    package let id: Int
    package let name: String
    package let latitude: Double
    package let longitude: Double
    /// Metres.
    package let radius: Double

    package init(id: Int, _ draft: PlaceDraft) {
        self.id = id
        (name, latitude, longitude, radius) = (draft.name, draft.latitude, draft.longitude, draft.radius)
    }
}

package struct PlaceDraft: Codable, Sendable {
    package var name: String
    package var latitude: Double
    package var longitude: Double
    /// Metres.
    package var radius: Double

    package init(name: String, latitude: Double, longitude: Double, radius: Double) {
        self.name = name
        self.latitude = latitude
        self.longitude = longitude
        self.radius = radius
    }
}
