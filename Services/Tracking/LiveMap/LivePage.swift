import CercaAssets
import CercaBase
import CercaGeo
import CercaHTTPTypes
import CercaPages
import CercaText
import CercaTrackingAPI

/// What makes a page keep itself up to date. At each event `live.js` loads it again, and replaces its `region`s.
struct LivePage: Sendable {
    static let folder = AssetFolder(Assets.trackingLive, at: "tracking/assets/live")

    /// For the top of the page: the stream's address, the state of the connection, and calls for help.
    let header: HTML

    /// Make it before reading what the page shows, so that no event falls between the two.
    init(_ tracking: Tracking, for scope: Scope, withPositions: Bool = false) async throws {
        var query = Form()
        query["after"] = try await LiveMap(tracking).cursor(for: scope.viewer)
        query["positions"] = withPositions ? nil : "off"
        query["member"] = withPositions ? scope.member?.key : nil
        let calls = try await Alerts(tracking).calls(for: scope.viewer)
        let banners = calls.map { SOSViews.banner($0, for: scope.viewer) }
        header = """
            <div id="live" data-url="\(url: query.url(at: "/tracking/api/live"))" data-now="\(tracking.now.description)">\
            <div role="status"><p class="notice warn offline">\(Self.offline)</p></div>\
            <div id="calls" role="alert" data-region>\(banners)</div>\
            <p id="news" class="unseen" role="status" data-check-in="\(Self.newCheckIn)" data-alert="\(Self.newAlert)"></p>\
            </div>
            """
    }

    static func assets(_ more: String...) -> [String] { (["live.css", "live.js"] + more).map(folder.url) }

    static func region(_ id: String, _ content: HTML) -> HTML { #"<div id="\#(id)" data-region>\#(content)</div>"# }

    private static let offline = Phrase(
        en: "The connection is down, so this page may be out of date. Reconnecting…",
        es: "Se perdió la conexión, así que esta página puede no estar al día. Reconectando…",
        pt: "A conexão caiu, então esta página pode estar desatualizada. Reconectando…")
    private static let newCheckIn = Phrase(
        en: "There is a new check-in.", es: "Hay un nuevo aviso de llegada.", pt: "Há um novo aviso de chegada.")
    private static let newAlert = Phrase(
        en: "The alerts have changed.", es: "Las alertas cambiaron.", pt: "Os alertas mudaram.")
}

extension HTML {
    /// Text that `marks.js` also draws on the map: a pin if it has a label, and a circle if it has a radius.
    static func mark(_ text: HTML, latitude: Double, longitude: Double, label: String = "", radius: Double? = nil)
        -> HTML
    {
        """
        <span data-mark="\(label)" data-latitude="\(String(latitude))" data-longitude="\(String(longitude))" \
        data-radius="\(radius.map { String($0) } ?? "")">\(text)</span>
        """
    }

    static func mark(_ place: Place, _ text: HTML) -> HTML {
        mark(text, latitude: place.latitude, longitude: place.longitude, radius: place.radius)
    }

    /// To five decimals, which is about a metre.
    static func degrees(_ latitude: Double, _ longitude: Double) -> HTML {
        "\(latitude.spelled(decimals: 5)), \(longitude.spelled(decimals: 5))"
    }
}
