import CercaBase
import CercaHTTPTypes
import CercaTrackingAPI

/// What sets each app up to report with one token.
struct SetUpLinks {
    private struct OwnTracksSettings: Encodable {
        private enum CodingKeys: String, CodingKey {
            case type = "_type"
            case mode, monitoring, username, deviceId, locatorDisplacement, url, locatorInterval,
                moveModeLocatorInterval
        }

        let type = "configuration"
        /// HTTP, and not MQTT.
        let mode = 3
        /// Move mode, the only one that keeps to an interval.
        let monitoring = 2
        let username = "cerca"
        let deviceId = "phone"
        let locatorDisplacement = 100
        let url: String
        let locatorInterval: Int
        let moveModeLocatorInterval: Int
    }

    /// GPSLogger names the profile after the file.
    static let profileName = "cerca.properties"

    let siteURL: String
    let token: String
    let seconds: Int

    func links(for app: App) throws -> DeviceSetUp.Links {
        let url = url(for: app)
        let link: String
        var scanned: String?
        switch app {
        case .traccar:
            // The app asks for an `id`, and reports by time only while no distance is set.
            let settings = "id=cerca&accuracy=high&distance=0&interval=\(seconds)"
            link = "org.traccar.client://config?url=\(url.percentEncoded)&\(settings)"
            scanned = "\(url)?\(settings)"
        case .owntracks:
            let settings = OwnTracksSettings(url: url, locatorInterval: seconds, moveModeLocatorInterval: seconds)
            link = "owntracks:///config?inline=\(try JSON.encode(settings).base64.percentEncoded)"
        case .gpslogger: link = "gpslogger://properties/\(endpoint(of: app))/\(Self.profileName)"
        case .overland: link = Form(["url": url, "device_id": "cerca"]).url(at: "overland://setup")
        case .osmand, .cerca: link = url
        }
        return DeviceSetUp.Links(app: app, url: url, link: link, qrCode: scanned ?? link)
    }

    /// The file that GPSLogger's link names.
    var profile: String {
        """
        log_customurl_enabled=true
        log_customurl_url=\(url(for: .gpslogger))
        log_customurl_method=GET
        time_before_logging=\(seconds)

        """
    }

    private func url(for app: App) -> String {
        let query =
            switch app {
            case .traccar, .owntracks: ""
            case .gpslogger:
                "?lat=%LAT&lon=%LON&timestamp=%TIMESTAMP&speed=%SPD&bearing=%DIR&altitude=%ALT&accuracy=%ACC&batt=%BATT&note=%DESC"
            case .osmand:
                "?lat={0}&lon={1}&timestamp={2}&hdop={3}&altitude={4}&speed={5}&bearing={6}&interval=\(seconds)"
            case .overland, .cerca: "?interval=\(seconds)"
            }
        return endpoint(of: app) + query
    }

    private func endpoint(of app: App) -> String { "\(siteURL)/tracking/in/\(app.rawValue)/\(token)" }
}
