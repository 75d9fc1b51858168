import CercaBase
import CercaCryptography
import DP3T
import GAEN

extension Workload {
    /// Writes the files, unless an earlier run finished writing them. A folder holds a workload of one size only.
    func write(announce: () -> Void) throws {
        let sizePath = "\(folder)/workload.json"
        if File.exists(sizePath) {
            guard try JSON.decode(Size.self, from: File.read(sizePath, limit: 1 << 10)) == size else {
                throw Failure("\(folder) holds a workload of another size; choose another folder")
            }
            return
        }
        announce()
        try File.createPrivateFolder(folder)
        let random = RandomSource(seed: 2)
        try writeExports(random)
        try writeBatch(random)
        try writeTable(advertisements.map { ($0.time, $0.payload, $0.rssi) }, as: "sightings.csv")
        try writeTable(handshakes.map { ($0.time, $0.ephID.bytes, $0.rssi) }, as: "dp3t-sightings.csv")
        try File.write(advertisements.flatMap(\.identifier.bytes), to: "\(folder)/identifiers.bin")
        try File.write(JSON.encode(size), to: sizePath)
    }

    private func writeExports(_ random: RandomSource) throws {
        let signer = ExportSigner(id: "bench", version: "v1", key: SigningKey())
        try File.write(Array(signer.key.verifyingKey.pem.utf8), to: publicKeyPath)
        for (file, (zip, bin)) in zip(exportPaths(ending: "zip"), exportPaths(ending: "bin")).enumerated() {
            let places = file * Self.keysPerFile..<min((file + 1) * Self.keysPerFile, size.keys)
            let keys = places.map { place in
                DiagnosisKey(
                    key: Self.planted(plantedKeys, at: place, of: size.keys)
                        ?? TemporaryKey(day: Self.day(random), random: random),
                    transmissionRisk: random.integer(in: 1...8), reportType: .confirmedTest,
                    daysSinceOnset: random.integer(in: -4...10))
            }
            let end = Self.today.start + .seconds(file)
            let export = Export(start: Self.today.start - .hours(2), end: end, region: "DE", keys: keys)
            try File.write(export.zip(signedBy: [signer]), to: zip)
            try File.write(export.contents(naming: [signer]), to: bin)
        }
    }

    private func writeBatch(_ random: RandomSource) throws {
        let keys = (0..<size.dp3tKeys).map { place in
            Self.planted(plantedDayKeys, at: place, of: size.dp3tKeys) ?? DayKey(day: Self.day(random), random: random)
        }
        try File.write(
            Batch(releaseTime: ReleaseTime(atOrBefore: Self.today.start), keys: keys).protobuf, to: batchPath)
    }

    private func writeTable(_ rows: [(time: Instant, payload: [UInt8], rssi: Int8)], as name: String) throws {
        let lines = rows.sorted { $0.time < $1.time }.map { "\($0.time),\($0.payload.hex),\($0.rssi)\n" }
        try File.write(Array(("time,payload,rssi\n" + lines.joined()).utf8), to: "\(folder)/\(name)")
    }

    /// Spreads the planted keys evenly among `total`.
    private static func planted<Key>(_ keys: [Key], at place: Int, of total: Int) -> Key? {
        let (index, remainder) = place.quotientAndRemainder(dividingBy: total / keys.count)
        return remainder == 0 && index < keys.count ? keys[index] : nil
    }
}
