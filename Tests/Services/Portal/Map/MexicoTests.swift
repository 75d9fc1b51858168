import CercaBase
import CercaPortal
import CercaSupport
import CercaTables
import Foundation
import Testing

/// Real files against totals that an independent script computed.
@Suite(.enabled(if: Environment.hasCorpus, "needs the corpus"))
struct MexicoTests {
    private static let early = "200512COVID19MEXICO_states_02_03_17_23.csv"
    private static let later = "220714COVID19MEXICO_state_02_july2021.csv"
    private static let wide = "Casos_Diarios_Municipio_Confirmados_20200512.csv"

    private let shapes: [String: Any]
    private let cases: [String: [String: Any]]

    init() throws {
        let bytes = try File.read(Self.path("expected.json"), limit: 1 << 20)
        let expected = try JSONSerialization.jsonObject(with: Data(bytes)) as? [String: Any]
        shapes = try #require(expected?["shapes"] as? [String: Any])
        cases = try #require(expected?["cases"] as? [String: [String: Any]])
    }

    private static func path(_ name: String) -> String { Environment.corpus("mexico/" + name) }

    @Test(arguments: Engine.allCases)
    func `each release gives the known totals`(engine: Engine) async throws {
        let fixture = try await MapFixture(engine)
        try await fixture.add(.areas, paths: Self.path("municipalities_2020.geojson"))
        var layers: [String: Atlas.Layer] = [:]
        for name in [Self.later, Self.early, Self.wide] {
            let expected = try #require(cases[name])
            let report = try await fixture.add(.cases, paths: Self.path(name))
            let layer = try await fixture.layer()
            layers[name] = layer
            let rows = try #require(expected["rows"] as? Int)
            let strays = try #require(expected["confirmed_with_code_not_on_map"] as? [String: Int])
            #expect(report.outcomes == [rows, rows, 0, 0])
            #expect(report.confirmed == expected["confirmed"] as? Int)
            #expect(report.unassigned == strays.values.reduce(0, +))
            #expect(report.deaths == expected["confirmed_deaths"] as? Int)

            let totals = try await fixture.totals().filter { $0.value > 0 }.merging(strays, uniquingKeysWith: +)
            #expect(totals == expected["confirmed_by_municipality"] as? [String: Int])
            #expect(totals.count == expected["municipalities_with_cases"] as? Int)
            #expect(totals.sorted { $0.value > $1.value }.prefix(5).map(\.key) == ranking(expected["top5"]).map(\.id))
            #expect(try await fixture.totals(of: .state) == expected["confirmed_by_state"] as? [String: Int])
            #expect(byDay(layer.whole, in: layer) == expected["confirmed_by_day"] as? [String: Int])
            guard let results = expected["rows_by_result"] as? [String: Int] else { continue }
            let (negative, suspected) = name == Self.early ? ("2", ["3"]) : ("7", ["4", "5", "6"])
            #expect(report.negative == results[negative])
            #expect(report.suspected == suspected.compactMap { results[$0] }.reduce(0, +))
        }
        try checkWideFile(#require(layers[Self.wide]))
        try crossCheck(records: #require(layers[Self.early]), wide: #require(layers[Self.wide]))
    }

    @Test(arguments: [early, later])
    func `the table reader gives the totals that the map does not show`(name: String) throws {
        let expected = try #require(cases[name])
        let result = Column(try #require(expected["result_column"] as? String))
        let (sex, care, death) = (Column("SEXO"), Column("TIPO_PACIENTE"), Column("FECHA_DEF"))
        var options = TableOptions()
        options.allowsMixedEncodings = true
        let table = try TableReader(path: Self.path(name), columns: [result, sex, care, death], options: options)
        var (results, sexes, noDeaths, hospitalised) = ([String: Int](), [String: Int](), [String: Int](), 0)
        while let row = try table.next() {
            results[try row.text(result), default: 0] += 1
            if try UTCDay(row.text(death)) == nil { noDeaths[try row.text(death), default: 0] += 1 }
            guard try row.integer(result) <= (name == Self.early ? 1 : 3) else { continue }
            sexes[try row.text(sex), default: 0] += 1
            if try row.integer(care) == 2 { hospitalised += 1 }
        }
        #expect(results == expected["rows_by_result"] as? [String: Int])
        #expect(sexes == expected["confirmed_by_sex"] as? [String: Int])
        #expect(hospitalised == expected["confirmed_hospitalised"] as? Int)
        #expect(noDeaths == expected["no_death_spellings"] as? [String: Int])
        #expect(table.rowsRead - noDeaths.values.reduce(0, +) == expected["rows_with_death_date"] as? Int)
        #expect(table.ignoredHeaders.count + 4 == expected["columns"] as? Int)
    }

    private func checkWideFile(_ layer: Atlas.Layer) throws {
        let expected = try #require(cases[Self.wide])
        let days = try #require(layer.days[.confirmed])
        let ends = [days.lowerBound, days.upperBound].map {
            "\($0)".split(separator: "-").reversed().joined(separator: "-")
        }
        #expect(ends == [expected["first_day"] as? String, expected["last_day"] as? String])
        #expect(days.count == expected["days"] as? Int)
        #expect(layer.populationSource == .caseFile)
        #expect(layer.whole.population == expected["population_total"] as? Int)
        let silent = layer.places.filter { layer.series(of: $0, .confirmed) == nil }.map(\.id).sorted()
        #expect(silent == expected["codes_on_map_but_not_in_file"] as? [String])
        let rates = layer.places.map { ($0.id, layer.figure(of: $0, .confirmed, .all, on: days.upperBound).rate ?? 0) }
        let highest = ranking(expected["top5_per_100k_by_file_population"])
        #expect(highest.count == 5 && rates.sorted { $0.1 > $1.1 }.prefix(5).elementsEqual(highest, by: ==))
    }

    /// The two shapes differ only by the codes that the wide file lacks.
    private func crossCheck(records: Atlas.Layer, wide: Atlas.Layer) throws {
        let expected = try #require(cases["cross_check_20200512_states_02_03_17_23"])
        let cells = try #require(expected["differing_cells"] as? [[String: Any]])
        var rest = byDay(records.whole, in: records)
        var wideTotal = 0
        for (ours, theirs) in zip(records.places, wide.places) where records.series(of: ours, .confirmed) != nil {
            let counts = byDay(theirs, in: wide)
            if !cells.contains(where: { $0["code"] as? String == ours.id }) {
                #expect(byDay(ours, in: records) == counts)
            }
            rest.merge(counts, uniquingKeysWith: -)
            wideTotal += counts.values.reduce(0, +)
        }
        #expect(wideTotal == expected["wide"] as? Int)
        let differing = cells.map { ($0["day"] as? String ?? "", $0["case_level"] as? Int ?? 0) }
        #expect(rest.filter { $0.value != 0 } == Dictionary(differing, uniquingKeysWith: +))
    }

    @Test func `the outlines and the census give the known places and people`() async throws {
        let fixture = try await MapFixture()
        let census = try await fixture.add(.population, paths: Self.path("population_2020.csv"))
        let report = try await fixture.add(.areas, paths: Self.path("municipalities_2020.geojson"))
        #expect(census.population == shapes["population_total"] as? Int)
        #expect(report.municipalities == shapes["features"] as? Int && report.rejected == 0)
        #expect(try await Set(fixture.layer().places.map(\.name)).count == shapes["distinct_names"] as? Int)
        let states = try await fixture.layer(.state).places
        #expect(states.count == 32 && states.compactMap(\.population).reduce(0, +) == census.population)

        let municipalities = try await ServedOutlines(fixture.json("/map/api/municipality/outlines"))
        let joined = try await ServedOutlines(fixture.json("/map/api/state/outlines"))
        for place in try #require(shapes["point_lookups"] as? [[String: Any]]) {
            let point = try SIMD2(#require(place["lon"] as? Double), #require(place["lat"] as? Double))
            let code = [place["cvegeo"] as? String].compactMap(\.self)
            #expect(municipalities.ids(at: point) == code)
            #expect(joined.ids(at: point) == code.map { String($0.prefix(2)) })
        }
        #expect(municipalities.rings.values.allSatisfy { !$0.isEmpty })

        try await fixture.add(.areas, paths: Self.path("cdmx_inegi_full_detail.geojson"))
        _ = try await fixture.map.store.remove(.population)
        let capital = try #require(shapes["cdmx"] as? [String: Int])
        #expect(try await fixture.layer().places.count == capital["features"])
        #expect(try await fixture.layer(.state).places.map(\.population) == [capital["population"]])
    }

    private func ranking(_ list: Any?) -> [(id: String, value: Double)] {
        (list as? [[Any]] ?? []).map { ($0[0] as? String ?? "", $0[1] as? Double ?? 0) }
    }

    private func byDay(_ place: Atlas.Place, in layer: Atlas.Layer) -> [String: Int] {
        let days = layer.days[.confirmed].map(Array.init) ?? []
        let counts = zip(days, layer.series(of: place, .confirmed) ?? []).filter { $1 != 0 }
        return Dictionary(uniqueKeysWithValues: counts.map { ("\($0)", $1) })
    }
}

/// The outlines as a client decodes them.
private struct ServedOutlines {
    var rings: [String: [[SIMD2<Double>]]] = [:]

    init(_ document: [String: Any]) throws {
        let scale = try #require(document["step"] as? Double) / 1e6
        for area in try #require(document["areas"] as? [[String: Any]]) {
            rings[area["id"] as? String ?? ""] = (area["rings"] as? [String])?.map { Self.decode($0, scale: scale) }
        }
    }

    private static func decode(_ polyline: String, scale: Double) -> [SIMD2<Double>] {
        var (changes, value, shift) = ([Double](), 0, 0)
        for digit in polyline.utf8.map({ Int($0) - 63 }) {
            (value, shift) = (value | (digit & 31) << shift, shift + 5)
            guard digit < 32 else { continue }
            changes.append(Double(value & 1 == 1 ? ~(value >> 1) : value >> 1) * scale)
            (value, shift) = (0, 0)
        }
        return stride(from: 0, to: changes.count, by: 2).reduce(into: []) { points, index in
            points.append((points.last ?? .zero) + [changes[index + 1], changes[index]])
        }
    }

    func ids(at point: SIMD2<Double>) -> [String] {
        let around = rings.filter { _, rings in
            let crossings = rings.flatMap { zip($0, $0.dropFirst() + $0.prefix(1)) }.count { start, end in
                guard (start.y > point.y) != (end.y > point.y) else { return false }
                let share = (point.y - start.y) / (end.y - start.y)
                return point.x < start.x + share * (end.x - start.x)
            }
            return !crossings.isMultiple(of: 2)
        }
        return Array(around.keys)
    }
}
