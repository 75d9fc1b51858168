import CercaBase
import CercaCommands
import CercaMaps
import CercaTables

struct MapSettings: Sendable {
    private static let thresholds = Option(
        "map-risk-thresholds", .thresholds, default: [10, 50, 100],
        "The confirmed cases per 100,000 people at which the map's risk is moderate, high and very high."
    ).setting
    private static let riskDays = Option(
        "map-risk-days", .riskPeriod, default: .week, "How many days that rate covers."
    )
    .setting
    private static let sources = Option(
        "map-cases-url", .caseSources,
        "Case files to download, with spaces between them. {yyyymmdd} stands for a release's date. Default: none."
    ).setting
    private static let refresh = Option(
        "map-refresh", .duration(.seconds(1) ... .days(30)), default: .hours(6), "How often to look for a new release."
    ).setting
    private static let counting = Option<ImportRequest.Counting?>(
        "map-cases-counts", .choice, "Whether those files have each day's new cases or running totals."
    ).setting
    private static let dateOrder = Option<TableOptions.DateOrder?>(
        "map-cases-date-order", .choice, "How those files write 01/02/2024."
    ).setting

    static let options =
        [thresholds.spec, riskDays.spec, sources.spec, refresh.spec, counting.spec, dateOrder.spec] + Leaflet.options

    let risk: RiskScale
    let sources: [CaseSource]
    let refresh: Duration
    let counting: ImportRequest.Counting?
    let dateOrder: TableOptions.DateOrder?
    let leaflet: Leaflet

    init(_ invocation: Invocation) throws {
        risk = try RiskScale(thresholds: invocation[Self.thresholds], period: invocation[Self.riskDays])
        sources = try invocation[Self.sources] ?? []
        refresh = try invocation[Self.refresh]
        counting = try invocation[Self.counting]
        dateOrder = try invocation[Self.dateOrder]
        leaflet = try Leaflet(invocation)
    }
}

extension ValueKind<[Double]> {
    fileprivate static let thresholds = ValueKind(
        "N,N,N", rule: "three rising numbers, such as 10,50,100", show: { $0.map(\.shortest).joined(separator: ",") },
        parse: { RiskScale.thresholds($0) })
}

extension ValueKind<Period> {
    fileprivate static let riskPeriod = ValueKind(
        "7|14", rule: "7 or 14", show: { $0.rawValue }, parse: { $0 == "all" ? nil : Period(rawValue: $0) })
}

extension ValueKind<[CaseSource]> {
    fileprivate static let caseSources = ValueKind("URLS") { text throws(Failure) in
        var sources: [CaseSource] = []
        for word in text.split(whereSeparator: \.isWhitespace) { sources.append(try CaseSource(String(word))) }
        guard sources.count <= MapLimits.files else { throw Failure("it takes up to \(MapLimits.files) URLs") }
        return sources
    }
}

extension Double {
    /// Without the `.0` of a whole number.
    var shortest: String { Int(exactly: self).map(String.init) ?? String(self) }
}
