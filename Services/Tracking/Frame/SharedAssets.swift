import CercaAssets
import CercaMaps
import CercaPages
import CercaText

/// The scripts and styles that several features use, with Leaflet if the system has it.
struct SharedAssets: Sendable {
    static let everyPage = AssetFolder(Assets.trackingPages, at: "tracking/assets/pages")

    let leaflet: Leaflet
    let folder: AssetFolder
    private let hasLeaflet: Bool

    init(_ leaflet: Leaflet) {
        let library = try? leaflet.files()
        self.leaflet = leaflet
        hasLeaflet = library != nil
        folder = AssetFolder(Assets.tracking.merging(library ?? [:]) { own, _ in own }, at: "tracking/assets/shared")
    }

    /// Where `trackingMap.create` draws. Its page must pass through `withMap`, and list what the map shows as text too.
    func map(id: String, label: Phrase) -> HTML {
        let missing = Phrase(
            en: "The map cannot be drawn, because Leaflet is not installed on the server.",
            es: "No se puede dibujar el mapa porque Leaflet no está instalado en el servidor.",
            pt: "Não é possível desenhar o mapa porque o Leaflet não está instalado no servidor.")
        guard hasLeaflet else { return .notice(.warn, "\(missing)") }
        return """
            <div id="\(id)" class="tracking-map needs-script" role="application" aria-label="\(label)" \
            data-tiles="\(leaflet.tiles?.template ?? "")" data-credit="\(leaflet.credit ?? "")" \
            data-zoom-in="\(Phrase(en: "Zoom in", es: "Acercar", pt: "Aproximar"))" \
            data-zoom-out="\(Phrase(en: "Zoom out", es: "Alejar", pt: "Afastar"))"></div>
            """
    }

    /// Puts the map's files before the page's own, and lets tiles in.
    func withMap(_ page: Page) -> Page {
        var page = page
        let library = hasLeaflet ? ["leaflet.css", "leaflet.js"] : []
        page.assets = (library + ["map.css", "map.js"]).map(folder.url) + page.assets
        page.imageOrigins += [leaflet.tiles?.origin].compactMap(\.self)
        return page
    }
}
