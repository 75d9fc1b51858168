import CercaBase
import CercaFuzzKit

@testable import CercaPortal

private func sources(_ names: String...) -> [String] { names.map { "Services/Portal/\($0).swift" } }

private func requireCounted(_ report: ImportReport) {
    require(
        report.read == report.accepted + report.duplicate + report.rejected,
        "rows read = accepted + duplicate + rejected")
}

private let areas = """
    {"features":[{"properties":{"CVEGEO":"09002","NOMGEO":"A","POBTOT":"1,234"},"geometry":{"type":"Polygon",
    "coordinates":[[[-99,19],[-98,19],[-98,20]]]}},{"properties":{"CVEGEO":"09003","NOMGEO":"B"},"geometry":
    {"type":"Polygon","coordinates":[[[-99,19],[-98,20],[-99,20]]]}}]}
    """

let portalTargets: [FuzzTarget] = [
    FuzzTarget(
        "case-table",
        sources: sources(
            "Map/Import/Cases/CaseRelease", "Map/Import/Cases/CaseRecords", "Map/Import/Cases/CaseCounts",
            "Map/Import/Cases/CaseTally", "Map/Import/AreaColumns"),
        texts: [
            "ID_REGISTRO,ENTIDAD_RES,MUNICIPIO_RES,FECHA_INGRESO,CLASIFICACION_FINAL,FECHA_DEF\n"
                + "a1,09,002,2026-02-01,3,9999-99-99\nb2,9,999,2026-02-03,1,2026-02-10\n",
            "area,date,new cases,deaths,population\nA,2026-02-01,3,0,900\nA,2026-02-02,5,1,900\nB,2026-02-02,1,,80\n",
            "cve_ent,poblacion,nombre,01-02-2026,02-02-2026,13-02-2026\n09,900,A,4,0,1\n000,1800,Nacional,4,0,1\n",
        ]
    ) { input in
        var report = ImportReport()
        let request = ImportRequest(.cases, paths: [try input.saved(as: "table")])
        let release = try CaseRelease(request, on: Gazetteer([:]), today: fuzzingTime.day, report: &report)
        requireCounted(report)
        let stored = try? JSON.decode([CaseSet].self, from: JSON.encode(release.sets))
        let totals = release.sets.flatMap(\.series).map(\.counts.total)
        require(stored?.flatMap(\.series).map(\.counts.total) == totals, "what is stored reads back")
    },
    FuzzTarget(
        "population-table", sources: sources("Map/Import/PopulationTable", "Map/Model/AreaCode"),
        texts: ["cve_ent;cve_mun;población\n09;002;1.234\n'09;3.0;77\n", "name,population\nSão José,5\n"]
    ) { input in
        var report = ImportReport()
        _ = try PopulationTable.read(ImportRequest(.population, paths: [input.saved(as: "table")]), into: &report)
        requireCounted(report)
    },
    FuzzTarget(
        "area-file", sources: sources("Map/Import/Areas/AreaFile", "Map/Import/Areas/FeatureFields"), texts: [areas]
    ) { input in
        var report = ImportReport()
        let request = ImportRequest(.areas, paths: [try input.saved(as: "areas")])
        let file = try AreaFile(request, on: Gazetteer([:]), report: &report)
        requireCounted(report)
        _ = Gazetteer([file.level: file.set]).state(around: AreaCode(number: 9002))
    },
    FuzzTarget("daily-counts", sources: sources("Map/Model/DailyCounts"), seeds: [try hex("80c002 00 02 04 00 03")]) {
        let counts = try JSON.decode(DailyCounts.self, from: JSON.encode($0.base64))
        _ = counts.sum(through: fuzzingTime.day, last: 7)
        roundTrip(counts.total) { _ in try JSON.decode(DailyCounts.self, from: JSON.encode(counts)).total }
    },
    .text(
        "portal-typed",
        sources: sources(
            "Map/Transfers/WebAddress", "Map/Transfers/CaseSource", "Map/Atlas/RiskScale", "Downloads/AppPackage",
            "Registrations/Registration"),
        seeds: ["https://a.example/b/c%20{yymmdd}.zip?d#e", "../f", "10, 50,100.5", "00008020-000A0B0C0D0E0F10"]
    ) { text in
        let package = AppPackage(platform: .ios, version: "1", url: text, sha256: nil)
        let redirect = try? WebAddress("https://a.example/b/c").following(text)
        require(redirect?.origin.isLoopback != true, "no redirect leads to this machine")
        _ = (package.fileName, redirect?.fileName, try? package.check())
        try acceptedByAny(
            redirect, try? CaseSource(text), RiskScale.thresholds(text),
            roundTrip(UDID(text)?.text) { UDID($0)?.text })
    },
]
