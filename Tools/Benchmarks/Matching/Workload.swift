import CercaBase
import CercaCryptography
import DP3T
import GAEN

/// Two weeks of published keys and of sightings, with a known number of matches. The same size gives the same keys.
struct Workload {
    struct Size: Codable, Equatable {
        let keys: Int
        let dp3tKeys: Int
        let sightings: Int
    }

    /// One for each interval of the day, so that a matcher which skips any is caught.
    static let plantedMatches = IntervalNumber.perDay
    static let keysPerFile = 500_000
    static let days = 14
    /// Germany's busiest day for downloads.
    static let today = Instant(seconds: 1_643_155_200).day

    let size: Size
    let folder: String
    let plantedKeys: [TemporaryKey]
    let plantedDayKeys: [DayKey]
    let advertisements: [Advertisement]
    let handshakes: [Handshake]

    init(size: Size, folder: String) {
        self.size = size
        self.folder = folder
        let random = RandomSource(seed: 1)
        plantedKeys = (0..<Self.plantedMatches).map { _ in TemporaryKey(day: Self.day(random), random: random) }
        plantedDayKeys = (0..<Self.plantedMatches).map { _ in DayKey(day: Self.day(random), random: random) }
        let strangers = (Self.plantedMatches..<size.sightings).map { _ in
            (Self.day(random).start + .seconds(random.integer(in: 0...86_399)), random.bytes(20))
        }
        let beacons = plantedKeys.enumerated().map { offset, key in
            let interval = key.start.advanced(by: offset)
            return (interval.start, key.payload(at: interval, metadata: BeaconMetadata(transmitPower: -10)))
        }
        advertisements = (beacons + strangers).compactMap { Advertisement(time: $0, payload: $1, rssi: -60) }
        let ephIDs = plantedDayKeys.enumerated().map { offset, first in
            let key = first.advanced(to: Self.day(random))
            return (key.day.start, key.ephIDs[offset % Epoch.perDay].bytes)
        }
        handshakes = (ephIDs + strangers).compactMap { time, payload in
            EphID(bytes: payload.prefix(EphID.length)).map { Handshake(time: time, ephID: $0, rssi: -55) }
        }
    }

    var fileCount: Int { (size.keys + Self.keysPerFile - 1) / Self.keysPerFile }
    var batchPath: String { "\(folder)/dp3t-batch.bin" }
    var publicKeyPath: String { "\(folder)/public-key.pem" }

    func exportPaths(ending suffix: String) -> [String] {
        (0..<fileCount).map { "\(folder)/export-\($0.padded(to: 3)).\(suffix)" }
    }

    static func day(_ random: RandomSource) -> UTCDay {
        today.advanced(by: -random.integer(in: 1...days))
    }
}
