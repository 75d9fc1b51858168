import CercaBase

/// The towns of a GeoNames dump, in 16 bytes each and their names.
package struct Gazetteer: Sendable {
    package struct Town: Hashable, Sendable {
        package let name: String
        /// The state or province and the country, as far as they are known.
        package let region: [String]
        package let coordinate: Coordinate
    }

    private struct Entry {
        let latitude: Float
        let longitude: Float
        /// Where its name begins in `names`. A tab ends it.
        let name: UInt32
        let region: UInt32
    }

    /// Where the package libtimezonemap-data puts the files.
    package static let debianFolder = "/usr/share/libtimezonemap/ui"
    private static let townFiles = ["cities500.txt", "cities1000.txt", "cities5000.txt", "cities15000.txt"]
    private static let townLimit = 1_000_000

    /// From south to north.
    private var entries: [Entry] = []
    private var names: [UInt8] = []
    private var regions: [[String]] = []

    /// The most detailed list of towns in a folder.
    package static func townFile(in folder: String) -> String? {
        townFiles.map { "\(folder)/\($0)" }.first(where: File.exists)
    }

    /// It blocks while it reads. The names of regions and countries are used if their files are there.
    package init(folder: String) throws(Failure) {
        guard let path = Self.townFile(in: folder) else {
            throw Failure("\(folder) has none of GeoNames' \(Self.townFiles.joined(separator: ", "))")
        }
        let states = try Self.names(in: folder, files: ["admin1CodesASCII.txt", "admin1Codes.txt"], column: 1)
        let countries = try Self.names(in: folder, files: ["countryInfo.txt"], column: 4)
        var numbers: [String: UInt32] = [:]
        try Self.forEachRow(of: path) { fields in
            guard fields.count > 10, entries.count < Self.townLimit, let latitude = Float(fields[4].text),
                let longitude = Float(fields[5].text), abs(latitude) <= 90, abs(longitude) <= 180
            else { return }
            let country = fields[8].text
            let code = "\(country).\(fields[10].text)"
            let region = numbers[code] ?? UInt32(regions.count)
            if numbers.updateValue(region, forKey: code) == nil {
                regions.append([states[code], countries[country] ?? country].compactMap { $0 })
            }
            entries.append(Entry(latitude: latitude, longitude: longitude, name: UInt32(names.count), region: region))
            names += fields[1].prefix(200) + [UInt8(ascii: "\t")]
        }
        guard !entries.isEmpty else { throw Failure("\(path) holds no towns in GeoNames' layout") }
        entries.sort { $0.latitude < $1.latitude }
    }

    package var count: Int { entries.count }

    package func town(nearest place: Coordinate, within limit: Double) -> Town? {
        var (low, high) = (0, entries.count)
        while low < high {
            let middle = (low + high) / 2
            if Double(entries[middle].latitude) < place.latitude { low = middle + 1 } else { high = middle }
        }
        var best: (entry: Entry, coordinate: Coordinate)?
        var reach = limit
        for side in [stride(from: low, to: entries.count, by: 1), stride(from: low - 1, to: -1, by: -1)] {
            for index in side {
                let entry = entries[index]
                guard abs(Double(entry.latitude) - place.latitude) * Coordinate.earthRadius * .pi / 180 <= reach,
                    let coordinate = Coordinate(latitude: Double(entry.latitude), longitude: Double(entry.longitude))
                else { break }
                let metres = place.distance(to: coordinate)
                if metres <= reach { (best, reach) = ((entry, coordinate), metres) }
            }
        }
        guard let (entry, coordinate) = best else { return nil }
        let name = names[Int(entry.name)...].prefix { $0 != UInt8(ascii: "\t") }.text
        return Town(name: name, region: regions[Int(entry.region)], coordinate: coordinate)
    }

    /// One column by the first, from the first of the files that exists.
    private static func names(in folder: String, files: [String], column: Int) throws(Failure) -> [String: String] {
        guard let path = files.map({ "\(folder)/\($0)" }).first(where: File.exists) else { return [:] }
        var names: [String: String] = [:]
        try forEachRow(of: path) { fields in
            if fields.count > column { names[fields[0].text] = fields[column].text }
        }
        return names
    }

    private static func forEachRow(of path: String, _ body: ([ArraySlice<UInt8>]) -> Void) throws(Failure) {
        let file = try FileChunks(path: path)
        var rest: [UInt8] = []
        func take(_ line: ArraySlice<UInt8>) {
            body(line.split(separator: UInt8(ascii: "\t"), maxSplits: 11, omittingEmptySubsequences: false))
        }
        while let chunk = try file.next() {
            let lines = (rest + chunk).split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
            lines.dropLast().forEach(take)
            rest = Array(lines.last ?? [])
            guard rest.count <= 1 << 20 else { throw Failure("\(path) has a line of over a megabyte") }
        }
        take(rest[...])
    }
}
