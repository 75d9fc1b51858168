import CercaAccounts
import CercaBase
import CercaHTTPServer
import CercaPages

private struct Manifest: Encodable {
    struct Picture: Encodable {
        let src: String
        let sizes: String
        let type = "image/png"
        let purpose: String
    }

    enum CodingKeys: String, CodingKey {
        case id, name, lang, scope, display, icons
        case shortName = "short_name"
        case startURL = "start_url"
        case themeColour = "theme_color"
        case backgroundColour = "background_color"
    }

    let id, name, shortName, lang, scope, startURL, themeColour, backgroundColour: String
    let display = "standalone"
    let icons: [Picture]
}

extension WebApp {
    var manifestPath: String { home + "/app/manifest.json" }

    func path(of icon: Icon) -> String { "\(home)/app/icons/\(icon.rawValue)" }

    func addManifest(to routes: inout SiteRoutes) {
        let brand = routes.site.brand
        let pictures = Icon.allCases.filter { $0 != .apple }.map { icon in
            Manifest.Picture(
                src: path(of: icon), sizes: "\(icon.size)x\(icon.size)", purpose: icon.isMaskable ? "maskable" : "any")
        }
        routes.get(String(manifestPath.dropFirst()), as: .anyone) { visit in
            let language = visit.appLanguage
            let manifest = Manifest(
                id: home, name: "\(brand.name) \(title[language])", shortName: title[language],
                lang: language.rawValue, scope: home, startURL: home, themeColour: brand.colour,
                backgroundColour: brand.colour, icons: pictures)
            return try Response.json(manifest).with("Content-Type", "application/manifest+json")
        }

        let drawn = Locked<[Icon: Task<Content, any Error>]>([:])
        routes.get("\(prefix)/app/icons/:name", as: .anyone) { visit in
            guard let icon = Icon(rawValue: visit.parameter("name")) else { throw Mistake.notFound }
            let drawing = drawn.withLock { drawn in
                let task = drawn[icon] ?? Task.detached { try Self.content(of: icon, on: brand.colour) }
                drawn[icon] = task
                return task
            }
            return try await drawing.value.response(to: visit.request)
        }
    }

    private static func content(of icon: Icon, on colour: String) throws -> Content {
        Content(try icon.png(on: colour), type: "image/png", caching: "max-age=86400")
    }
}
