import CercaBase
import CercaTrackingAPI

private struct Message: Decodable {
    private enum CodingKeys: String, CodingKey {
        case type = "_type"
        case trigger = "t"
        case lat, lon, tst, acc, alt, vel, cog, batt
    }

    let type: String
    let trigger, lat, lon, tst, acc, alt, vel, cog, batt: Reading?
}

extension Delivery {
    mutating func readOwnTracks(_ body: [UInt8]) throws {
        guard body.contains(where: { $0 > 32 }) else { return }
        let message = try JSON.decode(Message.self, from: body)
        guard message.type != "encrypted" else { throw Failure("it is encrypted; clear the app's encryption key") }
        // A waypoint has a latitude too, but says nothing of where the phone is.
        guard ["location", "transition"].contains(message.type) else { return }
        let isPublishedByHand = message.type == "location" && message.trigger?.text == "u"
        if message.type == "location", message.lat == nil, message.lon == nil { setAside(.noFix) }
        add(
            latitude: message.lat, longitude: message.lon, time: message.tst, signal: isPublishedByHand ? .checkIn : nil
        ) {
            ($0.accuracy, $0.altitude) = (message.acc?.number, message.alt?.number)
            ($0.bearing, $0.battery) = (message.cog?.number, message.batt?.number)
            // From kilometres an hour.
            $0.speed = message.vel?.number.map { $0 / 3.6 }
        }
    }
}
