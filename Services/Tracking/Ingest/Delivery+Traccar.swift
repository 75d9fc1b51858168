import CercaBase
import CercaTrackingAPI

/// The JSON of Traccar Client 9.
private struct Message: Decodable {
    struct Location: Decodable {
        let timestamp: Reading?
        let coords: Coordinates?
        let battery: Battery?
        let alarm: Reading?
        let extras: Extras?
    }

    struct Coordinates: Decodable {
        let latitude: Reading
        let longitude: Reading
        let accuracy, altitude, speed, heading: Reading?
    }

    struct Battery: Decodable {
        let level: Reading?
    }

    struct Extras: Decodable {
        let alarm: Reading?
    }

    let location: Location?
}

extension Delivery {
    mutating func readTraccar(_ body: [UInt8]) throws {
        guard let location = try JSON.decode(Message.self, from: body).location else {
            let keys = try JSON.decode([String: Reading?].self, from: body).keys
            guard keys.contains("device_id") else { throw Failure("location is missing") }
            return try Self.requireHeartbeat(keys: keys)
        }
        let coordinates = location.coords
        let isSOS = [location.alarm, location.extras?.alarm].contains { $0?.text.lowercased() == "sos" }
        if coordinates == nil, !isSOS {
            try Self.requireHeartbeat(keys: JSON.decode(Keys.self, from: body).location.keys)
        }
        add(
            latitude: coordinates?.latitude, longitude: coordinates?.longitude, time: location.timestamp,
            signal: isSOS ? .sos : nil
        ) {
            ($0.accuracy, $0.altitude) = (coordinates?.accuracy?.number, coordinates?.altitude?.number)
            ($0.speed, $0.bearing) = (coordinates?.speed?.number, coordinates?.heading?.number)
            $0.battery = location.battery?.level?.number.map { ($0 * 100).rounded() }
        }
    }

    private struct Keys: Decodable {
        let location: [String: Reading?]
    }
}
