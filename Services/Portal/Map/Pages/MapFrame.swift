import CercaAccounts
import CercaBase
import CercaPages
import CercaText

/// What the map's page and the table's have in common.
struct MapFrame {
    let atlas: Atlas
    let risk: RiskScale

    /// Nil once there are areas, and cases to put on them.
    var emptyPage: Page? {
        guard atlas.layers.allSatisfy(\.days.isEmpty) else { return nil }
        let body: HTML = """
            <div class="empty"><p>\(MapWords.empty)</p><p>\(MapWords.howToFill)</p>\
            \(HTML.button(MapWords.data, to: UploadPages.path, style: .quiet))</div>
            """
        return Page(MapWords.title, body: body)
    }

    /// `other` leads to the other view of the same figures.
    func page(_ query: MapQuery, assets: [String], other: HTML, body: HTML) -> Page {
        let last = query.layer.days.values.map(\.upperBound).max() ?? query.day
        let through = Phrase(en: "Reported through", es: "Reportados hasta el", pt: "Notificados até")
        let download = query.form.url(at: "/map/api/\(query.layer.level)/areas.csv")
        let content: HTML = """
            <div class="map-heading"><div><h1>\(MapWords.title)</h1><p class="muted">\(through) \(day: last)</p></div>\
            \(other)</div>\(if: atlas.isInvented, .notice(.warn, "\(MapWords.invented)"))\(body)\
            <a id="download" class="button quiet" href="\(url: download)">\(MapWords.download)</a>\(notes)
            """
        var page = Page(MapWords.title, assets: assets, body: content)
        page.showsHeading = false
        return page
    }

    func levelField(_ query: MapQuery) -> HTML {
        let levels = atlas.layers.filter { !$0.days.isEmpty }.map(\.level)
        let choices = levels.map { ($0.rawValue, $0.title(isMexican: atlas.gazetteer.isMexican)) }
        return Field("level", MapWords.areas).select(choices, selected: query.layer.level.rawValue)
    }

    func periodField(_ query: MapQuery) -> HTML {
        Field("period", MapWords.period)
            .select(Period.allCases.map { ($0.rawValue, $0.title) }, selected: query.period.rawValue)
    }

    private var notes: HTML {
        let title = Phrase(en: "How to read these figures", es: "Cómo leer estas cifras", pt: "Como ler estes números")
        let absence = Phrase(
            en: "“No data” means that the source says nothing about an area, which is not the same as no cases. "
                + "Cases with an unknown area are unassigned, and still count in the totals.",
            es: "“Sin datos” significa que la fuente no dice nada de una zona, lo que no es igual a cero casos. "
                + "Los casos sin zona conocida quedan sin asignar y sí cuentan en los totales.",
            pt: "“Sem dados” significa que a fonte nada diz sobre uma área, o que não é o mesmo que zero casos. "
                + "Os casos sem área conhecida ficam sem atribuição e contam nos totais.")
        let delay = Phrase(
            en: "The latest days usually rise as late reports come in.",
            es: "Los últimos días suelen aumentar conforme llegan reportes atrasados.",
            pt: "Os últimos dias costumam aumentar conforme chegam notificações atrasadas.")
        let releases = atlas.entries.filter { $0.name.hasPrefix(MapStore.Part.cases.rawValue) }
        let sources = Set(releases.map(\.source)).sorted().joined(separator: ", ")
        let updated = releases.map(\.importedAt).max().map { time -> HTML in
            "\(Phrase(en: "Updated", es: "Actualizado", pt: "Atualizado")): \(time: time)"
        }
        return """
            <section class="map-notes"><h2>\(title)</h2><ul><li>\(riskNote)</li><li>\(populationNotes)</li>\
            <li>\(absence)</li><li>\(delay) \(Phrase(en: "Source", es: "Fuente", pt: "Fonte")): \(sources). \(updated)</li>\
            </ul></section>
            """
    }

    private var riskNote: Phrase {
        let days = risk.period.rawValue
        let steps = Phrase { language in
            let numbers = risk.thresholds.map { $0.shortest.replacing(".", with: language == .portuguese ? "," : ".") }
            let from = Phrase(en: "from", es: "desde", pt: "a partir de")[language]
            return zip(Risk.allCases.dropFirst(), numbers).map { "\($0.title[language].lowercased()) \(from) \($1)" }
                .joined(separator: ", ")
        }
        return Phrase(
            en: "The risk light goes by confirmed cases per 100,000 people in \(days) days: \(steps[.english]). "
                + "It is not an official alert level.",
            es: "El semáforo usa los casos confirmados por 100,000 habitantes en \(days) días: \(steps[.spanish]). "
                + "No es el semáforo oficial.",
            pt: "O semáforo usa os casos confirmados por 100.000 habitantes em \(days) dias: \(steps[.portuguese]). "
                + "Não é um nível oficial de alerta.")
    }

    /// One sentence, or one for each level if their sources differ.
    private var populationNotes: [HTML] {
        let layers = atlas.layers.filter { !$0.days.isEmpty }
        let areAlike = layers.allSatisfy { $0.populationSource == layers.first?.populationSource }
        return layers.prefix(areAlike ? 1 : 2).map { layer in
            let level: HTML = "\(layer.level.title(isMexican: atlas.gazetteer.isMexican)): "
            return "\(if: !areAlike, level)\(Self.note(on: layer.populationSource)) "
        }
    }

    private static func note(on source: Atlas.PopulationSource?) -> Phrase {
        switch source {
        case .named(let name):
            Phrase(
                en: "Rates use this population: \(name).", es: "Las tasas usan esta población: \(name).",
                pt: "As taxas usam esta população: \(name).")
        case .caseFile:
            Phrase(
                en: "Rates use the population given in the file of cases, which may differ from the census.",
                es: "Las tasas usan la población del archivo de casos, que puede diferir del censo.",
                pt: "As taxas usam a população do arquivo de casos, que pode diferir do censo.")
        case nil:
            Phrase(
                en: "There are no rates and no risk light until populations are imported.",
                es: "No hay tasas ni semáforo hasta que se importe la población.",
                pt: "Não há taxas nem semáforo até que a população seja importada.")
        }
    }
}
