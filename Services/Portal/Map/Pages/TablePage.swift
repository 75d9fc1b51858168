import CercaAccounts
import CercaBase
import CercaHTTPTypes
import CercaPages
import CercaText

/// The map's figures as a table that needs no script.
struct TablePage: Sendable {
    static let path = "/map/table"

    private enum Order: String, CaseIterable {
        case count, rate, name

        var title: Phrase {
            switch self {
            case .count: MapWords.count
            case .rate: MapWords.rate
            case .name: Words.name
            }
        }
    }

    private struct Line {
        let place: Atlas.Place
        let figure: Figure
    }

    let atlases: AtlasCache
    let assets: MapAssets
    let risk: RiskScale

    func show(_ visit: Visit) async throws -> Page {
        let atlas = try await atlases.current()
        return try await Task.detached { try page(for: visit, in: atlas) }.value
    }

    private func page(for visit: Visit, in atlas: Atlas) throws -> Page {
        let frame = MapFrame(atlas: atlas, risk: risk)
        if let empty = frame.emptyPage { return empty }
        let (query, listing) = (try MapQuery(visit.query, in: atlas), visit.listing)
        let order = visit.query["order"].flatMap(Order.init) ?? .count
        let found = query.layer.places.filter {
            listing.search.isEmpty || listing.matches($0.name, atlas.parentName(of: $0) ?? "", $0.id)
        }
        let lines = Self.sorted(found.map { Line(place: $0, figure: query.figure(of: $0, query.kind)) }, by: order)
        let list = listing.show(listing.window(of: lines), empty: MapWords.empty) { lines in
            let headings = [MapWords.area, query.kind.title, MapWords.rate, MapWords.population, MapWords.risk]
            return .table(headings, rows: lines.map { cells(of: $0, query, atlas) }, numbers: [1, 2, 3])
        }
        let body: HTML = "\(controls(query, order: order, search: listing.search, frame: frame))\(total(query))\(list)"
        let other = HTML.button(MapWords.map, to: query.form.url(at: "/map"), style: .quiet)
        return frame.page(query, assets: [assets.folder.url("map.css")], other: other, body: body)
    }

    /// Areas with no data come last, and equals stay in the order of their codes.
    private static func sorted(_ lines: [Line], by order: Order) -> [Line] {
        switch order {
        case .count: lines.sorted { $0.figure.count ?? .min > $1.figure.count ?? .min }
        case .rate: lines.sorted { $0.figure.rate ?? -.infinity > $1.figure.rate ?? -.infinity }
        case .name: lines.map { (key: $0.place.name.folded, line: $0) }.sorted { $0.key < $1.key }.map(\.line)
        }
    }

    private func controls(_ query: MapQuery, order: Order, search: String, frame: MapFrame) -> HTML {
        let kinds = CaseKind.allCases.filter { query.layer.days[$0] != nil }.map { ($0.rawValue, $0.title) }
        let orders = Order.allCases.map { ($0.rawValue, $0.title) }
        let sortBy = Phrase(en: "Sort by", es: "Ordenar por", pt: "Ordenar por")
        return """
            <form class="map-controls" action="\(url: Self.path)">\(if: !search.isEmpty, .hidden("q", search))\
            \(Field("kind", MapWords.cases).select(kinds, selected: query.kind.rawValue))\
            \(frame.periodField(query))\(frame.levelField(query))\
            \(Field("day", MapWords.day).text(query.day.description, kind: .date))\
            \(Field("order", sortBy).select(orders, selected: order.rawValue))\
            <button>\(Phrase(en: "Show", es: "Mostrar", pt: "Mostrar"))</button></form>
            """
    }

    private func total(_ query: MapQuery) -> HTML {
        let figure = query.figure(of: query.layer.whole, query.kind)
        let rest: HTML = " · \(MapWords.unassigned): \(number: figure.unassigned ?? 0)"
        return """
            <p id="table-total">\(MapWords.whole): <strong>\(Self.cell(figure.count))</strong>\
            \(if: figure.unassigned ?? 0 != 0, rest)</p>
            """
    }

    private func cells(of line: Line, _ query: MapQuery, _ atlas: Atlas) -> [HTML] {
        var link = query.form
        link["area"] = line.place.id
        let state = atlas.parentName(of: line.place).map { #" <span class="muted">\#($0)</span>"# as HTML }
        let light = risk.risk(of: line.place, in: query.layer, on: query.day).map { risk -> HTML in
            #"<span class="swatch \#(risk.rawValue)"></span> \#(risk.title)"#
        }
        return [
            #"<a href="\#(url: link.url(at: "/map"))">\#(line.place.name)</a>\#(state)"#, Self.cell(line.figure.count),
            line.figure.rate.map { "\(Self.phrase(forRate: $0))" } ?? Self.cell(nil), Self.cell(line.place.population),
            light ?? Self.cell(nil),
        ]
    }

    private static func cell(_ count: Int?) -> HTML {
        count.map { "\(number: $0)" } ?? #"<span class="muted">\#(MapWords.noData)</span>"#
    }

    private static func phrase(forRate rate: Double) -> Phrase {
        let tenths = Int(min(abs(rate) * 10, 1e18).rounded())
        let (whole, tenth) = ((rate < 0 ? "-" : "") + (tenths / 10).grouped, tenths % 10)
        return Phrase(
            en: "\(whole).\(tenth)", es: "\(whole).\(tenth)", pt: "\(whole.replacing(",", with: ".")),\(tenth)")
    }
}
