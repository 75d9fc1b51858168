import CercaCommands
import CercaDaemonAPI
import CercaHTTPClient
import CercaLocation
import CercaRadio
import CercaText
import ExposureKit
import FoundationEssentials

/// The daemon's settings, and what they make.
struct DaemonFlags {
    private static let radio = Option(
        "radio", ValueKind("RADIO", rule: "mgmt, mgmt:hci0, hci:hci0 or hci:SOCKET") { RadioChoice($0) },
        default: .management(adapter: nil), "mgmt[:hciN] shares an adapter; hci:hciN or hci:SOCKET takes one over."
    ).setting
    private static let power = Option(
        "transmit-power", .integer(-30...4, name: "DBM"), default: Int(RadioSettings().transmitPower),
        "The power to ask the adapter for."
    ).setting
    private static let advertisingInterval = Option(
        "advertising-interval", .duration(.milliseconds(100) ... .seconds(10)),
        default: RadioSettings().advertisingInterval, "The time between two beacons."
    ).setting
    private static let scanInterval = Option(
        "scan-interval", .duration(.seconds(1) ... .minutes(5)), default: Daemon.Settings().scanInterval,
        "From the start of one scan to the start of the next."
    ).setting
    private static let scanDuration = Option(
        "scan-duration", .duration(.milliseconds(200) ... .minutes(1)), default: Daemon.Settings().scanDuration,
        "How long each scan listens."
    ).setting
    private static let readsIPhones = Option(
        switch: "read-iphones", "Under DP-3T, connect to iPhones. They may then see this adapter's permanent address."
    ).setting
    private static let language = Option<Language?>(
        "language", .choice, "The language of notifications. Default: the locale's, or else Spanish."
    ).setting
    private static let terminal = Option(
        "terminal", .text("PROGRAM"), default: "x-terminal-emulator", "What opens cerca-tui on a notification's click."
    ).setting
    private static let certificates = Option(
        "certificate-file", .text("PEM"), "Certificate authorities to trust in place of the system's."
    ).setting
    static let gpsd = Option(
        "gpsd", ValueKind("HOST:PORT", rule: "a host and a port, such as 127.0.0.1:2947") { GPSDaemon($0) },
        default: .local, "Where positions come from, once `cercad location join` has been run."
    ).setting

    static let storeOptions = [DaemonFolder.option.spec, certificates.spec]
    static let options =
        storeOptions + [
            radio.spec, power.spec, advertisingInterval.spec, scanInterval.spec, scanDuration.spec, readsIPhones.spec,
            language.spec, terminal.spec, gpsd.spec,
        ]

    let folder: String
    private let invocation: Invocation

    init(_ invocation: Invocation) throws {
        self.invocation = invocation
        folder = try DaemonFolder.path(for: invocation)
    }

    func device() async throws -> ExposureManager {
        var settings = DeviceSettings()
        settings.transmitPower = Int8(clamping: try invocation[Self.power])
        settings.certificateFile = try invocation[Self.certificates]
        do {
            return try await ExposureManager.activate(folder: folder, settings: settings)
        } catch {
            throw Failure("\(folder): \(error.trouble(in: .english))")
        }
    }

    func openRadio() throws -> any Radio {
        var settings = RadioSettings()
        settings.transmitPower = Int8(clamping: try invocation[Self.power])
        settings.advertisingInterval = try invocation[Self.advertisingInterval]
        settings.readsIPhones = try invocation[Self.readsIPhones]
        return try invocation[Self.radio].open(settings: settings)
    }

    func daemonSettings() throws -> Daemon.Settings {
        var settings = Daemon.Settings()
        settings.scanInterval = try invocation[Self.scanInterval]
        settings.scanDuration = min(try invocation[Self.scanDuration], settings.scanInterval)
        return settings
    }

    var location: LocationFolder { LocationFolder(in: folder) }

    func http() throws -> HTTPClient { HTTPClient(certificateFile: try invocation[Self.certificates]) }

    func locationSharing() throws -> LocationSharing {
        try LocationSharing(
            folder: location, receiver: invocation[Self.gpsd], http: http(), clock: SystemClock(), logger: Logger())
    }

    func desktop() throws -> Desktop {
        Desktop(
            language: try invocation[Self.language] ?? Language(environment: invocation.environment) ?? .fallback,
            opening: [try invocation[Self.terminal], "-e", Sibling.path(of: "cerca-tui"), "--data", folder],
            environment: invocation.environment)
    }

    /// Calls the running daemon. With none, the same API is served for the length of the call, without a radio.
    func call<Value>(_ body: (DaemonClient) async throws -> Value) async throws -> Value {
        let running = DaemonClient(folder: folder)
        if await running.isRunning { return try await body(running) }
        let scratch = try TemporaryFolder()
        let server = try await Daemon(device: device(), radio: nil, clock: SystemClock()).serve(in: scratch.path)
        defer { withExtendedLifetime((scratch, server)) {} }
        return try await body(DaemonClient(folder: scratch.path))
    }
}

extension DaemonClient {
    fileprivate var isRunning: Bool {
        get async {
            do {
                _ = try await status()
                return true
            } catch {
                return error.code != .notRunning
            }
        }
    }
}
