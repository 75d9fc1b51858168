import CercaBase

/// The sightings of one key that are close enough in time to count as one reading.
struct Scan {
    let start: Instant
    private(set) var end: Instant
    private(set) var minimumAttenuation: Int
    private(set) var calibrationConfidence: CalibrationConfidence
    /// The longest time since the previous scan that a sighting states, if any does.
    private(set) var statedSeconds: Int?
    private var attenuationSum = 0
    private var count = 0

    /// The scans in time order. `length` counts from a scan's first sighting, so that a radio which never stops
    /// listening does not make one endless scan.
    static func group(_ sightings: [MatchedSighting], within length: Duration) -> [Scan] {
        var scans: [Scan] = []
        // A decoded match has not been through the initialiser that sorts.
        for sighting in sightings.sorted(by: { $0.time < $1.time }) where sighting.rssi != Advertisement.noReading {
            if let last = scans.indices.last, sighting.time - scans[last].start <= length {
                scans[last].add(sighting)
            } else {
                scans.append(Scan(sighting))
            }
        }
        return scans
    }

    /// The mean, rounded.
    var typicalAttenuation: Int { (attenuationSum + count / 2) / count }

    private init(_ first: MatchedSighting) {
        start = first.time
        end = first.time
        minimumAttenuation = first.attenuation
        calibrationConfidence = first.calibrationConfidence
        add(first)
    }

    private mutating func add(_ sighting: MatchedSighting) {
        end = sighting.time
        count += 1
        attenuationSum += sighting.attenuation
        minimumAttenuation = min(minimumAttenuation, sighting.attenuation)
        if sighting.calibrationConfidence.rawValue < calibrationConfidence.rawValue {
            calibrationConfidence = sighting.calibrationConfidence
        }
        // A negative gap comes from a clock that stepped back, and says nothing.
        if let seconds = sighting.secondsSinceLastScan, seconds >= 0 {
            statedSeconds = max(statedSeconds ?? 0, seconds)
        }
    }
}
