import CercaAssets
import CercaBase
import CercaCryptography
import CercaHTTPServer
import CercaMaps
import CercaPages

/// The map's own scripts and styles, and the system's copy of Leaflet.
struct MapAssets: Sendable {
    let folder: AssetFolder
    /// Why there is no Leaflet. The page then offers the table.
    let problem: Failure?
    /// Modules name each other by relative paths, so their version is in their folder's name.
    private let scripts: AssetFolder

    init(_ leaflet: Leaflet) {
        let modules = Assets.map.filter { $0.key.hasSuffix(".js") }
        let version = SHA256.hash(modules.sorted { $0.key < $1.key }.flatMap(\.value)).prefix(8).hex
        scripts = AssetFolder(modules, at: "map/scripts/\(version)")
        var files = Assets.map.filter { $0.key.hasSuffix(".css") }
        do {
            files.merge(try leaflet.files()) { own, _ in own }
            problem = nil
        } catch {
            problem = error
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
