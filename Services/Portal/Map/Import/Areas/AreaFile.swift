import CercaBase
import CercaGeo
import CercaTables

/// The areas of a GeoJSON file, thinned for the web.
struct AreaFile {
    /// At under four bytes each, this many points keep the page within a megabyte.
    private static let pointBudget = 150_000

    private struct Draft {
        let code: AreaCode
        var id: String
        var name: String
        var parent: String?
        var parentName: String?
        var population: Int?
        var outline: Outline
    }

    private(set) var level = AreaLevel.municipality
    private var drafts: [Draft] = []
    private var isMexican = false
    private let request: ImportRequest

    init(_ request: ImportRequest, on gazetteer: Gazetteer, report: inout ImportReport) throws {
        self.request = request
        guard request.paths.count == 1, let path = request.paths.first else {
            throw Failure("areas come in one file; import states and municipalities one after the other")
        }
        let features = try Self.features(at: path, progress: request.progress)
        guard features.contains(where: { !$0.outline.rings.isEmpty }) else {
            throw Failure("\(path) has no polygons; the map needs each area's outline, not a point or a line")
        }
        let fields = try FeatureFields(features, file: path, request: request)
        let intake = gather(features, fields: fields, path: path)
        try intake.requireEnough(in: path, of: "features", limit: request.rejectionLimit)
        guard drafts.count <= MapLimits.areas else {
            throw Failure("\(path) has more than the limit of \(MapLimits.areas.grouped) areas; use larger ones")
        }
        report.add(intake)
        let guess = adoptMexicanCodes(areSure: fields.hasMexicanID) ?? gazetteer.level(ofOutlines: drafts.map(\.code))
        level = request.level ?? guess
        let parents = level == .state || isMexican ? nil : fields.parent
        let uses = [
            ("codes", fields.id), ("names", fields.name), ("parents", parents), ("populations", fields.population),
        ]
        let used = uses.compactMap { use, key in key.map { "\(use) from \(fields.title(of: $0))" } }
        report.notes.append("Read as \(level.plural), with \(used.joined(separator: ", ")).")
    }

    var set: AreaSet {
        let sketch = Sketch(drafts.map(\.outline), pointBudget: Self.pointBudget)
        let areas = zip(drafts, sketch.outlines).map { draft, outline in
            AreaSet.Area(
                id: draft.id, name: draft.name, parent: level == .state ? nil : draft.parent,
                population: draft.population, rings: sketch.polylines(of: outline))
        }
        let families = Dictionary(grouping: areas.indices) { areas[$0].parent.map { AreaCode($0) } }
        let parents = families.values.compactMap { members -> AreaSet.Area? in
            guard let id = areas[members[0]].parent else { return nil }
            let rings = sketch.polylines(of: Outline(joining: members.map { sketch.outlines[$0] }))
            return AreaSet.Area(id: id, name: drafts[members[0]].parentName ?? id, rings: rings)
        }
        return AreaSet(
            isMexican: isMexican, step: sketch.step, areas: areas, parents: parents.sorted { $0.id < $1.id },
            label: areas.contains { $0.population != nil } ? request.label ?? request.source : nil)
    }

    private static func features(at path: String, progress: @escaping (String, Double) throws -> Void) throws
        -> [Feature]
    {
        let text = try TextStream(path: path, zippedAs: [".geojson", ".json"])
        return try GeoJSONReader.features(named: path) { () throws(Failure) in
            guard (try? progress(path, text.fractionRead ?? 0)) != nil else { throw Failure("the import was stopped") }
            return try text.next()
        }
    }

    private mutating func gather(_ features: [Feature], fields: FeatureFields, path: String) -> Intake {
        var intake = Intake()
        var places: [AreaCode: Int] = [:]
        for (index, feature) in features.enumerated() {
            do {
                let draft = try Self.draft(of: feature, at: index, fields: fields)
                guard let place = places[draft.code] else {
                    places[draft.code] = drafts.count
                    drafts.append(draft)
                    intake.count(.accepted)
                    continue
                }
                guard AreaCode(drafts[place].name) == AreaCode(draft.name) else {
                    throw Failure("its code \(draft.id.quoted) is also that of \(drafts[place].name.quoted)")
                }
                let known = Set(drafts[place].outline.rings)
                let islands = draft.outline.rings.filter { !known.contains($0) }
                drafts[place].outline.rings += islands
                intake.count(islands.isEmpty ? .duplicate : .accepted)
            } catch {
                intake.reject(Failure("\(path), feature \(index + 1): \(error)"))
            }
        }
        drafts.sort { $0.code < $1.code }
        return intake
    }

    private static func draft(of feature: Feature, at index: Int, fields: FeatureFields) throws -> Draft {
        guard let written = fields[index, fields.id] else { throw Failure("it has no \(fields.title(of: fields.id))") }
        guard !feature.outline.rings.isEmpty else { throw Failure("\(written.quoted) has no polygon") }
        let id = written.hasSuffix(".0") ? String(written.dropLast(2)) : written
        let population = fields[index, fields.population].flatMap { AreaCode($0).number }
        let draft = Draft(
            code: AreaCode(id), id: id, name: fields[index, fields.name] ?? id, parent: fields[index, fields.parent],
            parentName: fields[index, fields.parentName],
            population: population.flatMap { (0...MapLimits.population).contains($0) ? $0 : nil },
            outline: feature.outline)
        guard [id, draft.name, draft.parent, draft.parentName].allSatisfy({ $0?.utf8.count ?? 0 <= MapLimits.text })
        else { throw Failure("a code or a name is longer than the limit of \(MapLimits.text) bytes") }
        return draft
    }

    /// Restores leading zeros and names the states, if these are INEGI's codes. Gives their level then.
    private mutating func adoptMexicanCodes(areSure: Bool) -> AreaLevel? {
        guard areSure || Bounds(of: drafts.map(\.outline)).map(Mexico.surrounds) == true else { return nil }
        let areMunicipalities = drafts.allSatisfy { Mexico.state(ofMunicipality: $0.code) != nil }
        let areStates = drafts.allSatisfy { Mexico.name(ofState: $0.code) != nil } && (areSure || drafts.count == 32)
        guard areMunicipalities || areStates else { return nil }
        isMexican = true
        for index in drafts.indices {
            let code = drafts[index].code
            let state = Mexico.state(ofMunicipality: code)
            if drafts[index].name == drafts[index].id, let name = Mexico.name(ofState: code) {
                drafts[index].name = name
            }
            drafts[index].id = code.number?.padded(to: areStates ? 2 : 5) ?? code.rawValue
            guard request.parentProperty == nil else { continue }
            drafts[index].parent = state?.number?.padded(to: 2)
            drafts[index].parentName = state.flatMap(Mexico.name(ofState:))
        }
        return areStates ? .state : .municipality
    }
}
