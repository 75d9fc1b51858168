import CercaBase
import CercaGeo
import CercaText

/// Which properties of a GeoJSON file hold each area's code, name, parent and population.
struct FeatureFields {
    /// Stand for the feature's own `id`, and for INEGI's two codes joined.
    private static let ownID = "feature id"
    private static let joinedID = "cve_ent+cve_mun"

    // Each list goes from the surest name to the least sure, and from small areas to large.
    private static let ids = [
        "cvegeo", joinedID, "geoid", "fips", "cd_mun", "cd_geocmu", "codmun", "codarea", "ibge", "code", "area_code",
        "area_id", "codigo", "clave", "cve", "nuts_id", "adm2_pcode", "gid_2", "adm1_pcode", "gid_1", "cve_ent",
        "cve_agee", "cd_uf", "iso_3166_2", "shapeiso", "id", ownID, "area",
    ]
    private static let names = [
        "name", "nombre", "nome", "nomgeo", "nom_mun", "nom_agem", "nm_mun", "mun_name", "area_name", "shapename",
        "name_2", "adm2_en", "adm2_es", "adm2_pt", "municipality", "municipio", "district", "distrito", "nuts_name",
        "name_1", "adm1_en", "adm1_es", "nom_ent", "nom_agee", "nm_uf", "state_name", "estado", "entidad", "label",
    ]
    private static let parents = [
        "parent", "parent_id", "parent_code", "cve_ent", "cve_agee", "state_code", "statefp", "cd_uf", "adm1_pcode",
        "gid_1", "region_code", "state", "estado", "entidad", "uf", "sigla_uf", "region", "regiao", "province",
        "provincia",
    ]
    private static let parentNames = [
        "parent_name", "nom_ent", "nom_agee", "state_name", "nm_uf", "name_1", "adm1_en", "adm1_es", "adm1_pt",
        "region_name", "state", "estado", "entidad", "region", "regiao", "province", "provincia",
    ]

    /// Each feature's properties, by their names without case, accents or punctuation.
    private let rows: [[String: String]]
    private let titles: [String: String]
    private(set) var id = ""
    private(set) var name: String?
    private(set) var parent: String?
    private(set) var parentName: String?
    private(set) var population: String?

    init(_ features: [Feature], file: String, request: ImportRequest) throws(Failure) {
        let written = Set(features.flatMap(\.properties.keys)).union([Self.ownID, Self.joinedID]).sorted()
        let keys = Dictionary(uniqueKeysWithValues: written.map { ($0, Self.key($0)) })
        titles = Dictionary(written.map { (Self.key($0), $0) }) { first, _ in first }
        rows = features.map { feature in
            let pairs = feature.properties.sorted { $0.key < $1.key }.map { (keys[$0] ?? $0, $1) }
            var row = Dictionary(pairs) { first, _ in first }
            row[Self.key(Self.ownID)] = feature.id
            row[Self.key(Self.joinedID)] = Self.joinedCode(in: row)
            return row
        }
        name = try chosen(request.nameProperty, in: file) ?? common(Self.names).first
        let candidates = common(Self.ids + [name].compactMap(\.self))
        guard let id = try chosen(request.idProperty, in: file) ?? candidates.first(where: identifies) else {
            throw Failure("\(file): no property looks like each area's code; give --id-property one of \(choices)")
        }
        self.id = id
        parent = try chosen(request.parentProperty, in: file) ?? common(Self.parents).first(where: groups)
        parentName = common(Self.parentNames).first(where: groups)
        parent = parent ?? parentName
        population = common(["population"] + PopulationTable.names).first
    }

    subscript(feature: Int, key: String?) -> String? { key.flatMap { rows[feature][$0] }?.composed }

    func title(of key: String) -> String { (titles[key] ?? key).quoted }

    var hasMexicanID: Bool { ["cvegeo", Self.joinedID, "cve_ent", "cve_agee"].map(Self.key).contains(id) }

    private var choices: String {
        let present = Set(rows.flatMap(\.keys)).sorted().prefix(30).map(title)
        return present.isEmpty ? "its properties, once it has some" : present.joined(separator: ", ")
    }

    private func chosen(_ name: String?, in file: String) throws(Failure) -> String? {
        guard let name else { return nil }
        guard rows.contains(where: { $0[Self.key(name)] != nil }) else {
            throw Failure("\(file) has no property \(name.quoted); give one of \(choices)")
        }
        return Self.key(name)
    }

    /// Those of the names that most features have.
    private func common(_ names: [String]) -> [String] {
        names.map(Self.key).filter { key in rows.count { $0[key] != nil } * 2 > rows.count }
    }

    /// Islands come as several features of one code, so a code may repeat as long as the name goes with it.
    private func identifies(_ key: String) -> Bool {
        let present = rows.filter { $0[key] != nil }
        let pairs = Set(
            present.enumerated().map { [$1[key], name == nil || name == key ? String($0) : $1[name ?? ""]] })
        return Set(present.map { $0[key] }).count * 4 >= pairs.count * 3
    }

    private func groups(_ key: String) -> Bool { key != id && key != name }

    private static func joinedCode(in row: [String: String]) -> String? {
        guard let state = (row["cveent"] ?? row["cveagee"]).flatMap({ AreaCode($0).number }),
            let municipality = (row["cvemun"] ?? row["cveagem"]).flatMap({ AreaCode($0).number }),
            (0..<100).contains(state), (0..<100_000).contains(municipality)
        else { return nil }
        return (municipality >= 1000 ? municipality : state * 1000 + municipality).padded(to: 5)
    }

    private static func key(_ name: String) -> String { name.folded.filter { $0.isLetter || $0.isNumber } }
}
