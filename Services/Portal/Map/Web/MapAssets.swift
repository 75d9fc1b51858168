import CercaAssets
import CercaBase
import CercaCryptography
import CercaHTTPServer
import CercaPages

/// The map's own scripts and styles, and the system's copy of Leaflet.
struct MapAssets: Sendable {
    let folder: AssetFolder
    /// Why there is no Leaflet. The page then offers the table.
    let problem: Failure?
    /// Modules name each other by relative paths, so their version is in their folder's name.
    private let scripts: AssetFolder

    init(leafletFolder: String) {
        let modules = Assets.map.filter { $0.key.hasSuffix(".js") }
        let version = SHA256.hash(modules.sorted { $0.key < $1.key }.flatMap(\.value)).prefix(8).hex
        scripts = AssetFolder(modules, at: "map/scripts/\(version)")
        var files = Assets.map.filter { $0.key.hasSuffix(".css") }
        let script = File.exists(leafletFolder + "/leaflet.min.js") ? "leaflet.min.js" : "leaflet.js"
        do {
            files["leaflet.js"] = try File.read("\(leafletFolder)/\(script)", limit: 4 << 20)
            files["leaflet.css"] = try File.read(leafletFolder + "/leaflet.css", limit: 1 << 20)
            problem = nil
        } catch {
            problem = Failure("\(error); install libjs-leaflet, or give its folder with --leaflet")
        }
        folder = AssetFolder(files, at: "map/assets")
    }

    func scriptURL(_ name: String) -> String { scripts.url(name) }

    var routes: Routes {
        var routes = folder.routes
        routes.mount(scripts.routes)
        return routes
    }
}
