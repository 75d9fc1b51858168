import CercaBase
import CercaCommands
import CercaGeo
import CercaText
import CercaTrackingAPI

/// Names a position by the nearest town. The list is read when it is first needed, so never call it on the server's thread.
final class Towns: Sendable {
    private static let reach = 100_000.0

    private let folder: String
    private let loaded = Locked<Result<Gazetteer, Failure>?>(nil)

    init(folder: String) {
        self.folder = folder
    }

    func address(of position: Coordinate, in language: Language) -> Address {
        guard let town = try? gazetteer.get().town(nearest: position, within: Self.reach) else {
            let text = [position.latitude, position.longitude].map { $0.spelled(decimals: 5) }
            return Address(text.joined(separator: ", "), from: .coordinates)
        }
        let name = ([town.name] + town.region.filter { $0 != town.name }).joined(separator: ", ")
        let metres = town.coordinate.distance(to: position)
        guard metres >= 500 else { return Address(name, from: .geoNames) }
        let way = Self.compass(town.coordinate.bearing(to: position))[language]
        let length = Phrase(metres: metres)[language]
        let text = Phrase(
            en: "\(length) \(way) of \(name)", es: "\(length) al \(way) de \(name)", pt: "\(length) a \(way) de \(name)"
        )
        return Address(text[language], from: .geoNames)
    }

    var finding: Finding {
        switch gazetteer {
        case .success(let towns): Finding("towns", isHealthy: true, "\(towns.count.counting("town")) in \(folder)")
        case .failure(let failure):
            Finding("towns", isHealthy: false, "\(failure); install libtimezonemap-data, or give --geonames")
        }
    }

    private var gazetteer: Result<Gazetteer, Failure> {
        loaded.withLock { loaded in
            let result = loaded ?? Result { () throws(Failure) in try Gazetteer(folder: folder) }
            loaded = result
            return result
        }
    }

    private static func compass(_ bearing: Double) -> Phrase {
        let points = [
            Phrase(en: "north", es: "norte", pt: "norte"), Phrase(en: "northeast", es: "noreste", pt: "nordeste"),
            Phrase(en: "east", es: "este", pt: "leste"), Phrase(en: "southeast", es: "sureste", pt: "sudeste"),
            Phrase(en: "south", es: "sur", pt: "sul"), Phrase(en: "southwest", es: "suroeste", pt: "sudoeste"),
            Phrase(en: "west", es: "oeste", pt: "oeste"), Phrase(en: "northwest", es: "noroeste", pt: "noroeste"),
        ]
        return points[Int((bearing / 45).rounded()) % points.count]
    }
}

extension Phrase {
    /// Such as `850 m` or `2.4 km`.
    init(metres: Double) {
        let text =
            metres < 995 ? "\(Int((metres / 10).rounded()) * 10) m" : (metres / 1000).spelled(decimals: 1) + " km"
        self.init(en: text, es: text, pt: text.replacing(".", with: ","))
    }
}
