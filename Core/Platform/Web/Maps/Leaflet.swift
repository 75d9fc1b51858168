import CercaBase
import CercaCommands
import CercaHTTPClient

/// The system's copy of Leaflet, and the tile server that the operator has set for every map.
package struct Leaflet: Sendable {
    package struct Tiles: Sendable {
        package let origin: String
        /// The whole URL, with `{z}`, `{x}` and `{y}`.
        package let template: String
    }

    private static let folder = Option(
        "leaflet", .text("DIR"), default: "/usr/share/javascript/leaflet", "The folder with leaflet.js and leaflet.css."
    ).setting
    private static let tiles = Option(
        "map-tiles", .tileServer, "A tile server for the background, which then sees every visitor. Default: none."
    ).setting
    private static let credit = Option(
        "map-tiles-credit", .text("TEXT"), "The credit that the tiles' licence asks for."
    ).setting

    package static let options = [folder.spec, tiles.spec, credit.spec]

    package let tiles: Tiles?
    package let credit: String?
    private let folder: String

    package init(_ invocation: Invocation) throws {
        folder = try invocation[Self.folder]
        tiles = try invocation[Self.tiles]
        credit = try invocation[Self.credit]
    }

    /// `leaflet.js` and `leaflet.css`, for an `AssetFolder`.
    package func files() throws(Failure) -> [String: [UInt8]] {
        let script = File.exists(folder + "/leaflet.min.js") ? "leaflet.min.js" : "leaflet.js"
        do {
            return [
                "leaflet.js": try File.read("\(folder)/\(script)", limit: 4 << 20),
                "leaflet.css": try File.read(folder + "/leaflet.css", limit: 1 << 20),
            ]
        } catch {
            throw Failure("\(error); install libjs-leaflet, or give its folder with --leaflet")
        }
    }

    package var finding: Finding {
        do {
            _ = try files()
            return Finding("Leaflet", isHealthy: true, "it is in \(folder)")
        } catch {
            return Finding("Leaflet", isHealthy: false, error.description)
        }
    }
}

extension ValueKind<Leaflet.Tiles> {
    fileprivate static let tileServer = ValueKind("URL") { text throws(Failure) in
        let parts = text.prefix { $0 != "#" }.split(separator: "/", maxSplits: 3, omittingEmptySubsequences: false)
        let origin = try ServerURL(parts.prefix(3).joined(separator: "/"))
        guard parts.count == 4, ["{z}", "{x}", "{y}"].allSatisfy({ parts[3].contains($0) }) else {
            throw Failure("it must be a URL such as https://tiles.example.org/{z}/{x}/{y}.png")
        }
        return Leaflet.Tiles(origin: origin.description, template: "\(origin)/\(parts[3])")
    }
}
