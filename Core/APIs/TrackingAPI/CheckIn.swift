import CercaBase

/// A member's word that they are somewhere.
package struct CheckIn: Hashable, Codable, Sendable {
    package let id: Int
    package let member: Int
    package let name: String
    package let time: Instant
    /// Nil when a phone app sent a note with no position.
    package let spot: Spot?
    package let note: String?

    package init(id: Int, member: Int, name: String, time: Instant, spot: Spot?, note: String?) {
        self.id = id
        self.member = member
        self.name = name
        self.time = time
        self.spot = spot
        self.note = note
    }
}

/// A position, with the address that it had then.
package struct Spot: Hashable, Codable, Sendable {
    package let latitude: Double
    package let longitude: Double
    /// Metres.
    package let accuracy: Double?
    package let address: String

    package init(latitude: Double, longitude: Double, accuracy: Double?, address: String) {
        self.latitude = latitude
        self.longitude = longitude
        self.accuracy = accuracy
        self.address = address
    }
}

/// A check-in or an SOS to send. A check-in needs a latitude and a longitude, or a place. An SOS needs nothing.
package struct NewSignal: Codable, Sendable {
    package static let noteLimit = 200

    /// Now, if left out. Sending the same time again makes no second one.
    package var time: Instant?
    package var latitude: Double?
    package var longitude: Double?
    /// Metres.
    package var accuracy: Double?
    /// The id of one of the network's places.
    package var place: Int?
    package var note: String?

    package init(
        time: Instant? = nil, latitude: Double? = nil, longitude: Double? = nil, accuracy: Double? = nil,
        place: Int? = nil, note: String? = nil
    ) {
        self.time = time
        self.latitude = latitude
        self.longitude = longitude
        self.accuracy = accuracy
        self.place = place
        self.note = note
    }
}
