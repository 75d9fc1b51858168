import CercaAccounts
import CercaBase
import CercaPages
import CercaText

/// The page at `/map`. The server gives its controls and totals, and the script draws the rest.
struct MapPage: Sendable {
    private struct Setup: Encodable {
        let summary: MapDocuments.Summary
        let tiles: String?
        let credit: String?
        let words: [String: String]
    }

    let atlases: AtlasCache
    let assets: MapAssets
    let settings: MapSettings

    func show(_ visit: Visit) async throws -> Page {
        let atlas = try await atlases.current()
        let frame = MapFrame(atlas: atlas, risk: settings.risk)
        if let empty = frame.emptyPage { return empty }
        let query = try MapQuery(visit.query, in: atlas)
        let table = query.form.url(at: TablePage.path)
        let other: HTML = #"<a id="as-table" class="button quiet" href="\#(url: table)">\#(MapWords.table)</a>"#
        let instead = HTML.notice(.plain, #"<a href="\#(url: table)">\#(MapWords.useTable)</a>"#)
        guard assets.problem == nil else {
            return frame.page(
                query, assets: [assets.folder.url("map.css")], other: other, body: "\(kinds(query))\(instead)")
        }
        let setup = Setup(
            summary: MapDocuments.Summary(atlas, risk: settings.risk), tiles: settings.leaflet.tiles?.template,
            credit: settings.leaflet.credit, words: MapWords.script.mapValues { $0[visit.language] })
        let body: HTML = """
            <div id="case-map" data-setup="\(try JSON.encode(setup).text)">\(kinds(query))<noscript>\(instead)</noscript>\
            <div class="needs-script">\(controls(query, frame: frame))\(Self.trouble)\
            <div class="map-layout">\(Self.stage(day: query.day))\(Self.panel)</div></div></div>
            """
        let files = ["leaflet.css", "map.css", "leaflet.js"].map(assets.folder.url)
        var page = frame.page(query, assets: files, other: other, body: body)
        page.head = #"<script type="module" src="\#(url: assets.scriptURL("map.js"))"></script>"#
        page.imageOrigins = [settings.leaflet.tiles?.origin].compactMap(\.self)
        return page
    }

    private func kinds(_ query: MapQuery) -> HTML {
        let cards: [HTML] = CaseKind.allCases.map { kind in
            let count = query.figure(of: query.layer.whole, kind).count
            return """
                <label class="map-kind"><input type="radio" id="kind-\(kind.rawValue)" name="kind" value="\(kind.rawValue)" class="needs-script"\
                \(if: kind == query.kind, " checked")><span>\(kind.title)</span> \
                <strong id="total-\(kind.rawValue)">\(count.map { "\(number: $0)" as HTML } ?? "\(MapWords.noData)")</strong></label>
                """
        }
        return #"<fieldset class="map-kinds"><legend class="unseen">\#(MapWords.cases)</legend>\#(cards)</fieldset>"#
    }

    private func controls(_ query: MapQuery, frame: MapFrame) -> HTML {
        let measures = [("count", MapWords.count), ("rate", MapWords.rate), ("risk", MapWords.light)]
        let find = Phrase(en: "Find an area", es: "Buscar zona", pt: "Buscar área")
        return """
            <div class="map-controls">\
            \(Field("measure", Phrase(en: "Show", es: "Mostrar", pt: "Mostrar")).select(measures, selected: query.layer.populationSource == nil ? "count" : "rate"))\
            \(frame.periodField(query))\(frame.levelField(query))\
            <div class="field map-search"><label for="find">\(find)</label>\
            <input id="find" type="text" role="combobox" aria-autocomplete="list" aria-expanded="false" \
            aria-controls="found" autocomplete="off" spellcheck="false" maxlength="200">\
            <ul id="found" role="listbox" aria-label="\(MapWords.areas)" hidden></ul>\
            <p id="found-count" role="status" class="unseen"></p></div></div>
            """
    }

    private static var trouble: HTML {
        let message = Phrase(
            en: "The figures could not be loaded. Check your connection.",
            es: "No se pudieron cargar las cifras. Revisa tu conexión.",
            pt: "Não foi possível carregar os números. Verifique sua conexão.")
        return """
            <div id="trouble" class="notice bad" role="alert" hidden>\(message) <button id="retry" type="button" \
            class="quiet">\(Phrase(en: "Try again", es: "Reintentar", pt: "Tentar de novo"))</button></div>
            """
    }

    private static func stage(day: UTCDay) -> HTML {
        let keys = Phrase(
            en: "Arrow keys move the map, + and − zoom, and Enter opens the area under the cross.",
            es: "Las flechas mueven el mapa, + y − lo acercan o alejan, y Enter abre la zona bajo la cruz.",
            pt: "As setas movem o mapa, + e − aproximam ou afastam, e Enter abre a área sob a cruz.")
        return """
            <section class="card map-stage" aria-label="\(MapWords.map)"><div class="map-window">\
            <div id="map" role="application" aria-label="\(MapWords.map)" aria-describedby="map-keys"></div>\
            <a id="chosen" href="#details" hidden></a><p id="map-keys">\(keys)</p></div>\
            <div class="map-legend"><p id="legend-title"></p><ul id="legend" aria-labelledby="legend-title"></ul></div>\
            <div class="map-time"><button id="play" type="button" class="quiet">\(MapWords.play)</button>\
            <input id="day" type="range" aria-label="\(MapWords.day)" min="0" max="0" value="0">\
            <span id="day-text">\(day.phrase)</span></div></section>
            """
    }

    private static var panel: HTML {
        let highest = Phrase(en: "Highest", es: "Los más altos", pt: "Os mais altos")
        let daily = Phrase(en: "Daily figures as CSV", es: "Cifras diarias en CSV", pt: "Números diários em CSV")
        return """
            <div class="map-side"><section id="details" class="card" aria-labelledby="place">\
            <div class="map-place"><div><h2 id="place" tabindex="-1">\(MapWords.whole)</h2>\
            <p id="place-about" class="muted"></p></div>\
            <button id="clear" type="button" class="quiet" hidden>\(Phrase(en: "See all", es: "Ver todo", pt: "Ver tudo"))</button></div>\
            <p id="place-risk"></p><table><caption id="place-when"></caption><thead><tr><th scope="col">\(MapWords.cases)</th>\
            <th scope="col" class="number">\(MapWords.count)</th><th scope="col" class="number">\(MapWords.rate)</th></tr>\
            </thead><tbody id="place-figures"></tbody></table><p id="place-unassigned" class="muted"></p>\
            <figure id="curve"></figure><a id="daily" href="/map">\(daily)</a></section>\
            <section class="card"><h2>\(highest)</h2><ol id="ranking"></ol></section>\
            <p id="said" role="status" class="unseen"></p></div>
            """
    }
}
