import CercaBase
import CercaTrackingAPI

private struct Batch: Decodable {
    struct Item: Decodable {
        let geometry: Geometry?
        let properties: Properties?
    }

    struct Geometry: Decodable {
        let coordinates: [Reading]?
    }

    struct Properties: Decodable {
        private enum CodingKeys: String, CodingKey {
            case accuracy = "horizontal_accuracy"
            case battery = "battery_level"
            case timestamp, action, type, altitude, speed, course
        }

        let timestamp, action, type, altitude, speed, course, accuracy, battery: Reading?
    }

    let locations: [Item]
    /// The newest fix, when the batch is from a long backlog.
    let current: Item?
}

extension Delivery {
    mutating func readOverland(_ body: [UInt8]) throws {
        let batch = try JSON.decode(Batch.self, from: body)
        for item in batch.locations + [batch.current].compactMap(\.self) {
            let about = item.properties
            // Visits and trips are events, and not fixes.
            guard about?.action == nil, about?.type?.text != "trip" else { continue }
            guard let place = item.geometry?.coordinates, place.count >= 2 else {
                setAside(.noFix)
                continue
            }
            add(latitude: place[1], longitude: place[0], time: about?.timestamp) {
                ($0.accuracy, $0.altitude) = (about?.accuracy?.number, about?.altitude?.number)
                ($0.speed, $0.bearing) = (about?.speed?.number, about?.course?.number)
                $0.battery = about?.battery?.number.map { ($0 * 100).rounded() }
            }
        }
    }
}
