import CercaHTTPClient
import CercaHTTPTypes
import CercaText

/// Calls a running `cercad`. Each call that changes something gives the status after it.
public struct DaemonClient: Sendable {
    private let server: ServerURL
    private let language: Language
    private let http = HTTPClient()

    /// `folder` is the daemon's `--data`. `language` is a tag or a locale's name; one that is unknown means English.
    public init(folder: String, language: String = "en") {
        server = ServerURL(unixSocket: DaemonFolder.socket(in: folder))
        self.language = Language(tag: language) ?? .english
    }

    public func status() async throws(Trouble) -> DaemonStatus {
        try await send(request("status"))
    }

    public func join(_ authority: JoinRequest) async throws(Trouble) -> DaemonStatus {
        try await post("join", authority)
    }

    /// Records the user's answer. Agreeing turns tracing on where it can be, and withdrawing turns it off.
    public func setConsent(_ isGiven: Bool) async throws(Trouble) -> DaemonStatus {
        try await post("consent", Switch(on: isGiven))
    }

    public func setTracing(_ isOn: Bool) async throws(Trouble) -> DaemonStatus {
        try await post("tracing", Switch(on: isOn))
    }

    public func sync() async throws(Trouble) -> SyncSummary {
        try await post("sync")
    }

    /// The user has seen the exposures, so none is new any more.
    public func acknowledgeExposures() async throws(Trouble) -> DaemonStatus {
        try await post("exposures/acknowledge")
    }

    /// Publishes the device's keys and ends tracing. After the trouble `reportPending`, the daemon goes on trying.
    public func report(_ report: ReportRequest) async throws(Trouble) -> DaemonStatus {
        try await post("report", report)
    }

    public func cancelReport() async throws(Trouble) -> DaemonStatus {
        try await post("report/cancel")
    }

    /// Under DP-3T, gives away the key of five days back. Warn the user first.
    public func showPatientCode() async throws(Trouble) -> PatientCode {
        try await post("patient-code")
    }

    /// The test was negative: starts a new key chain, which whoever saw the code cannot follow.
    public func enterNegativeResult() async throws(Trouble) -> DaemonStatus {
        try await post("patient-code/negative")
    }

    /// After recovery: forgets the report and traces again, under a new key.
    public func startAgain() async throws(Trouble) -> DaemonStatus {
        try await post("start-again")
    }

    /// Erases everything, the authority and the consent included.
    public func erase() async throws(Trouble) -> DaemonStatus {
        try await post("erase")
    }

    /// The status, and then each event. It ends when the daemon does, and at once if none runs.
    public func events() -> AsyncStream<DaemonEvent> {
        let (stream, continuation) = AsyncStream.makeStream(
            of: DaemonEvent.self, bufferingPolicy: .bufferingNewest(4096))
        let task = Task {
            try? await http.listen(request("events")) { event in
                if let known = DaemonEvent(event) { continuation.yield(known) }
            }
            continuation.finish()
        }
        continuation.onTermination = { _ in task.cancel() }
        return stream
    }

    private func post<Reply: Decodable>(
        _ path: String, _ body: some Encodable = [String: String]()
    ) async throws(Trouble) -> Reply {
        var request = request(path, body: (try? JSON.encode(body)) ?? [])
        request.headers["Content-Type"] = "application/json"
        request.timeout = Self.longestCall
        return try await send(request)
    }

    /// A sync after two weeks offline is one call.
    package static let longestCall = Duration.minutes(30)

    private func request(_ path: String, body: [UInt8]? = nil) -> HTTPClient.Request {
        HTTPClient.Request(server, "v1/\(path)", headers: ["Accept-Language": language.rawValue], body: body)
    }

    private func send<Reply: Decodable>(_ request: HTTPClient.Request) async throws(Trouble) -> Reply {
        let reply: HTTPClient.Reply
        do {
            reply = try await http.send(request)
        } catch {
            throw Advice.notRunning.trouble(in: language, detail: error.description)
        }
        if reply.status == .ok, let value = try? JSON.decode(Reply.self, from: reply.body) { return value }
        throw (try? JSON.decode(Trouble.self, from: reply.body))
            ?? Advice.unexpectedReply.trouble(in: language, detail: "status \(reply.status.code)")
    }
}
