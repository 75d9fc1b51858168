import CercaBase
import Glibc

/// Districts in the open Pacific, where nobody can take them for a real place: a honeycomb, bent until it looks natural.
struct SampleIsland {
    struct District {
        let id: String
        let name: String
        let region: Int
        let population: Int
        /// In cells' widths from the middle of the island.
        let centre: SIMD2<Double>
        /// On a lattice of whole numbers, so that neighbours compute the very same border.
        fileprivate let corners: [SIMD2<Int>]
    }

    private static let regions: [(name: String, seat: SIMD2<Double>)] = [
        ("Poniente", [-7.5, 1]), ("Sierra Alta", [-3, 3.5]), ("Los Lagos", [-2.5, -2]), ("Bahía", [2.5, -3.5]),
        ("Llanura", [2.5, 1.5]), ("Levante", [7.5, 0]),
    ]
    private static let kinds = ["Villa", "Puerto", "Valle", "Monte", "Río", "Campo", "Peña", "Llano", "Cerro", "Paso"]
    private static let namesakes = [
        "Colibrí", "Jacarandá", "Quetzal", "Almendro", "Tucán", "Ceiba", "Ñandú", "Orquídea", "Cacao", "Garza", "Maíz",
        "Coral", "Laurel", "Jaguar", "Dalia", "Ámbar", "Cedro", "Alondra", "Mamey", "Nopal", "Zafiro", "Iguana",
        "Limón",
    ]
    private static let hexagon: [SIMD2<Int>] = [[0, 2], [-1, 1], [-1, -1], [0, -2], [1, -1], [1, 1]]

    private(set) var districts: [District] = []

    init() {
        let random = RandomSource(seed: 7)
        for row in -9...9 {
            for column in -13...13 {
                let middle = SIMD2(column * 2 + abs(row) % 2, row * 3)
                let centre = Self.position(of: middle)
                guard Self.isLand(centre) else { continue }
                let distances = Self.regions.map { centre.distance(to: $0.seat) }
                let region = distances.firstIndex(of: distances.min() ?? 0) ?? 0
                let number = districts.count
                districts.append(
                    District(
                        id: "\(region + 1)\(number.padded(to: 3))",
                        name:
                            "\(Self.kinds[number % Self.kinds.count]) \(Self.namesakes[number % Self.namesakes.count])",
                        region: region,
                        population: Int(18_000 + 40_000 * random.fraction() + 300_000 * exp(-1.4 * distances[region])),
                        centre: centre, corners: Self.hexagon.map { middle &+ $0 }))
            }
        }
    }

    var geoJSON: String {
        let features = districts.map { district in
            let edges = zip(district.corners, district.corners.dropFirst() + district.corners.prefix(1))
            let ring = edges.flatMap(Self.border)
            return """
                {"type": "Feature", "properties": {"code": "\(district.id)", "name": "\(district.name)", \
                "parent": "\(district.region + 1)", "parent_name": "\(Self.regions[district.region].name)"}, \
                "geometry": {"type": "Polygon", "coordinates": [[\((ring + ring.prefix(1)).joined(separator: ", "))]]}}
                """
        }
        return #"{"type": "FeatureCollection", "features": [\#(features.joined(separator: ",\n"))]}"#
    }

    var populationTable: String {
        "area,population\n" + districts.map { "\($0.id),\($0.population)\n" }.joined()
    }

    private static func position(of point: SIMD2<Int>) -> SIMD2<Double> {
        SIMD2<Double>(point) * [0.5, 0.2887]
    }

    private static func isLand(_ place: SIMD2<Double>) -> Bool {
        let angle = atan2(place.y, place.x)
        let coast = 1 + 0.16 * sin(3 * angle + 0.6) + 0.13 * sin(5 * angle + 2) + 0.08 * sin(9 * angle)
        return (place / [9.6, 5.3]).distance(to: .zero) < coast
    }

    /// From one corner up to, but without, the next.
    private static func border(from start: SIMD2<Int>, to end: SIMD2<Int>) -> [String] {
        (0..<6).map { step in
            let place = position(of: start &* (6 - step) &+ end &* step) / 6
            var bent = place
            for (frequency, size) in [(0.55, 0.55), (1.7, 0.17), (4.3, 0.06), (11, 0.028)] {
                let wave = place * frequency
                let across: Double = wave.y + 0.6 * wave.x + frequency
                let along: Double = wave.x - 0.7 * wave.y + 2 * frequency
                bent += SIMD2<Double>(sin(across), sin(along)) * size
            }
            return "[\(-135 + bent.x * 0.15), \(8 + bent.y * 0.15)]"
        }
    }
}

extension SIMD2<Double> {
    func distance(to other: Self) -> Double { ((self - other) * (self - other)).sum().squareRoot() }
}
