import CercaBase

/// What the JSON routes send. `openapi.json` describes each.
enum MapDocuments {
    struct Days: Encodable {
        let first: UTCDay
        let last: UTCDay
    }

    struct Summary: Encodable {
        struct Level: Encodable {
            let level: AreaLevel
            let areas: Int
            let days: [String: Days]
        }

        let version: String
        let invented: Bool
        let levels: [Level]
        let risk: RiskScale

        init(_ atlas: Atlas, risk: RiskScale) {
            (version, invented, self.risk) = (atlas.version, atlas.isInvented, risk)
            levels = atlas.layers.map { layer in
                let days = layer.days.map { ($0.rawValue, Days(first: $1.lowerBound, last: $1.upperBound)) }
                return Level(
                    level: layer.level, areas: layer.places.count, days: Dictionary(uniqueKeysWithValues: days))
            }
        }
    }

    struct Outlines: Encodable {
        struct Area: Encodable {
            let id: String
            let name: String
            let state: String?
            let rings: [String]
        }

        let step: Int
        let areas: [Area]

        init(_ layer: Atlas.Layer, in atlas: Atlas) {
            step = atlas.gazetteer.sets[layer.level]?.step ?? 1
            areas = zip(layer.places, atlas.gazetteer[layer.level]).map { place, area in
                Area(id: place.id, name: place.name, state: atlas.parentName(of: place), rings: area.rings)
            }
        }
    }

    /// The lists are in the order of the outlines, which makes them a tenth of the size.
    struct Figures: Encodable {
        let version: String
        let day: UTCDay
        let totals: [String: Figure]
        let counts: [Int?]
        let rates: [Double?]
        let risks: [Risk?]
        let breaks: Shading

        init(_ query: MapQuery, in atlas: Atlas, risk: RiskScale) {
            let figures = query.layer.places.map { query.figure(of: $0, query.kind) }
            (version, day, totals) = (atlas.version, query.day, query.figures(of: query.layer.whole))
            (counts, rates) = (figures.map(\.count), figures.map(\.rate))
            risks = query.layer.places.map { risk.risk(of: $0, in: query.layer, on: query.day) }
            breaks = Shading(query.layer, query.kind, query.period)
        }
    }

    struct Details: Encodable {
        let population: Int?
        let risk: Risk?
        let figures: [String: Figure]
        /// New cases of the kind that was asked for, on each day of its release.
        let curve: [Int]?

        init(_ place: Atlas.Place, _ query: MapQuery, risk scale: RiskScale) {
            (population, figures) = (place.population, query.figures(of: place))
            risk = scale.risk(of: place, in: query.layer, on: query.day)
            curve = query.layer.series(of: place, query.kind)
        }
    }
}
