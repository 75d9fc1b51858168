import CercaGeo

extension Fix {
    package init(_ point: TrackPoint) {
        self.init(
            time: point.time, latitude: point.coordinate.latitude, longitude: point.coordinate.longitude,
            accuracy: point.accuracy, altitude: point.altitude, speed: point.speed, bearing: point.bearing,
            battery: point.battery)
    }

    /// Nil when it has no `coordinate`.
    package var trackPoint: TrackPoint? {
        coordinate.map {
            TrackPoint(
                time: time, coordinate: $0, accuracy: accuracy, altitude: altitude, speed: speed, bearing: bearing,
                battery: battery)
        }
    }
}
