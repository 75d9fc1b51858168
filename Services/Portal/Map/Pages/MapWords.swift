import CercaText

enum MapWords {
    static let title = Phrase(en: "Case map", es: "Mapa de casos", pt: "Mapa de casos")
    static let map = Phrase(en: "Map", es: "Mapa", pt: "Mapa")
    static let table = Phrase(en: "Table", es: "Tabla", pt: "Tabela")
    static let data = Phrase(en: "Map data", es: "Datos del mapa", pt: "Dados do mapa")
    static let areas = Phrase(en: "Areas", es: "Zonas", pt: "Áreas")
    static let area = Phrase(en: "Area", es: "Zona", pt: "Área")
    static let period = Phrase(en: "Period", es: "Periodo", pt: "Período")
    static let day = Phrase(en: "Date", es: "Fecha", pt: "Data")
    static let cases = Phrase(en: "Cases", es: "Casos", pt: "Casos")
    static let count = Phrase(en: "Number", es: "Número", pt: "Número")
    static let rate = Phrase(en: "Per 100,000", es: "Por 100,000", pt: "Por 100.000")
    static let risk = Phrase(en: "Risk", es: "Riesgo", pt: "Risco")
    static let light = Phrase(en: "Risk light", es: "Semáforo", pt: "Semáforo")
    static let population = Phrase(en: "Population", es: "Población", pt: "População")
    static let noData = Phrase(en: "No data", es: "Sin datos", pt: "Sem dados")
    static let whole = Phrase(en: "All areas", es: "Todas las zonas", pt: "Todas as áreas")
    static let unassigned = Phrase(en: "Unassigned", es: "Sin asignar", pt: "Sem atribuição")
    static let play = Phrase(en: "Play", es: "Reproducir", pt: "Reproduzir")
    static let download = Phrase(en: "Download CSV", es: "Descargar CSV", pt: "Baixar CSV")

    static let invented = Phrase(
        en: "Demonstration: these districts and their cases are invented.",
        es: "Demostración: estos distritos y sus casos son inventados.",
        pt: "Demonstração: estes distritos e seus casos são inventados.")
    static let empty = Phrase(
        en: "No cases have been published yet. Please come back later.",
        es: "Aún no se han publicado casos. Vuelve más tarde.",
        pt: "Ainda não há casos publicados. Volte mais tarde.")
    static let howToFill = Phrase(
        en: "If you run this site, import the areas and a table of cases.",
        es: "Si administras este sitio, importa las zonas y una tabla de casos.",
        pt: "Se você administra este site, importe as áreas e uma tabela de casos.")
    static let useTable = Phrase(
        en: "The map cannot be drawn here. The table has the same figures.",
        es: "Aquí no se puede dibujar el mapa. La tabla tiene las mismas cifras.",
        pt: "Não é possível desenhar o mapa aqui. A tabela tem os mesmos números.")

    /// What the script says, by the name it knows each by.
    static var script: [String: Phrase] {
        let own = [
            "noData": noData, "whole": whole, "rate": rate, "risk": risk, "population": population,
            "none": Phrase(en: "None", es: "Ninguno", pt: "Nenhum"),
            "under": Phrase(en: "Under {0}", es: "Menos de {0}", pt: "Menos de {0}"),
            "from": Phrase(en: "{0} or more", es: "{0} o más", pt: "{0} ou mais"),
            "unassigned": Phrase(
                en: "includes {0} not assigned to an area.", es: "incluye {0} sin zona asignada.",
                pt: "inclui {0} sem área atribuída."),
            "curve": Phrase(
                en: "{0} per day. Highest: {1}, on {2}.", es: "{0} por día. Máximo: {1}, el {2}.",
                pt: "{0} por dia. Máximo: {1}, em {2}."),
            "average": Phrase(
                en: "The line is the 7-day average.", es: "La línea es el promedio de 7 días.",
                pt: "A linha é a média de 7 dias."),
            "found": Phrase(en: "Areas found: {0}", es: "Zonas encontradas: {0}", pt: "Áreas encontradas: {0}"),
            "notFound": Phrase(
                en: "No area has that name.", es: "Ninguna zona tiene ese nombre.", pt: "Nenhuma área tem esse nome."),
            "play": play,
            "pause": Phrase(en: "Pause", es: "Pausar", pt: "Pausar"),
            "zoomIn": Phrase(en: "Zoom in", es: "Acercar", pt: "Aproximar"),
            "zoomOut": Phrase(en: "Zoom out", es: "Alejar", pt: "Afastar"),
        ]
        let named =
            Risk.allCases.map { ($0.rawValue, $0.title) } + CaseKind.allCases.map { ($0.rawValue, $0.title) }
        return own.merging(named) { first, _ in first }
    }
}

extension CaseKind {
    var title: Phrase {
        switch self {
        case .confirmed: Phrase(en: "Confirmed", es: "Confirmados", pt: "Confirmados")
        case .suspected: Phrase(en: "Suspected", es: "Sospechosos", pt: "Suspeitos")
        case .negative: Phrase(en: "Negative", es: "Negativos", pt: "Negativos")
        case .deaths: Phrase(en: "Deaths", es: "Defunciones", pt: "Óbitos")
        }
    }
}

extension AreaLevel {
    func title(isMexican: Bool) -> Phrase {
        switch (self, isMexican) {
        case (.state, true): Phrase(en: "States", es: "Estados", pt: "Estados")
        case (.municipality, true): Phrase(en: "Municipalities", es: "Municipios", pt: "Municípios")
        case (.state, false): Phrase(en: "Regions", es: "Regiones", pt: "Regiões")
        case (.municipality, false): Phrase(en: "Local areas", es: "Zonas locales", pt: "Áreas locais")
        }
    }
}

extension Period {
    var title: Phrase {
        guard let days else { return Phrase(en: "Since the start", es: "Desde el inicio", pt: "Desde o início") }
        return Phrase(en: "Last \(days) days", es: "Últimos \(days) días", pt: "Últimos \(days) dias")
    }
}

extension Risk {
    var title: Phrase {
        switch self {
        case .low: Phrase(en: "Low", es: "Bajo", pt: "Baixo")
        case .moderate: Phrase(en: "Moderate", es: "Moderado", pt: "Moderado")
        case .high: Phrase(en: "High", es: "Alto", pt: "Alto")
        case .veryHigh: Phrase(en: "Very high", es: "Muy alto", pt: "Muito alto")
        }
    }
}
