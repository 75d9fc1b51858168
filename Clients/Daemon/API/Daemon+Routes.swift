import CercaDaemonAPI
import CercaHTTPServer
import CercaHTTPTypes
import CercaText
import ExposureKit

extension Daemon {
    private static let bodyLimit = 16 << 10

    /// Serves the API on the socket in that folder.
    package func serve(in folder: String) throws(Failure) -> HTTPServer {
        var settings = HTTPServer.Settings()
        (settings.requestDeadline, settings.clock, settings.logger) = (DaemonClient.longestCall, clock, logger)
        return try HTTPServer(routes, unixSocket: DaemonFolder.socket(in: folder), settings: settings)
    }

    private var routes: Routes {
        var routes = Routes()
        func call(_ path: String, _ action: @escaping @Sendable (Request) async throws -> any Encodable) {
            routes.post("v1/\(path)", as: .socketOwner, bodyLimit: Self.bodyLimit) { [self] request in
                let response = await Self.respond(to: request, action)
                await deviceChanged()
                return response
            }
        }
        func change(_ path: String, _ action: @escaping @Sendable (Request) async throws -> Void) {
            call(path) { [self] request in
                try await action(request)
                await link?.renewBeacon()
                return try await status(in: request.language)
            }
        }
        routes.get("v1/status", as: .socketOwner) { [self] in
            await Self.respond(to: $0) { try await status(in: $0.language) }
        }
        routes.get("v1/events", as: .socketOwner) { [self] request in
            .events { await self.stream(in: request.language, to: $0) }
        }
        change("join") { [self] in try await join($0.value()) }
        change("consent") { [self] in try await setConsent(($0.value() as Switch).on) }
        change("tracing") { [self] in try await setTracing(($0.value() as Switch).on) }
        call("sync") { [self] _ in try await sync() }
        change("exposures/acknowledge") { [self] _ in try await device.acknowledgeExposures() }
        change("report") { [self] in try await report($0.value()) }
        change("report/cancel") { [self] _ in try await device.cancelPendingReport() }
        call("patient-code") { [self] _ in try await patientCode() }
        change("patient-code/negative") { [self] _ in try await device.renewKeys() }
        change("start-again") { [self] _ in try await startAgain() }
        change("erase") { [self] _ in try await erase() }
        return routes
    }

    private func stream(in language: Language, to send: (ServerEvent) -> Void) async {
        var last: DaemonStatus?
        for await change in changes.stream(startingWith: .status) {
            if case .event(let event) = change {
                try? send(event.serverEvent())
            } else if let status = try? await status(in: language), !status.repeats(last) {
                try? send(DaemonEvent.status(status).serverEvent())
                last = status
            }
        }
    }

    /// Off the server's thread, where matching a large file would hold up every other call.
    private static func respond(
        to request: Request, _ action: @Sendable (Request) async throws -> any Encodable
    ) async -> Response {
        await withTaskExecutorPreference(globalConcurrentExecutor) {
            do {
                return try .json(await action(request))
            } catch {
                return Refusal(error, in: request.language).response
            }
        }
    }
}

extension DaemonStatus {
    fileprivate func repeats(_ earlier: DaemonStatus?) -> Bool {
        guard var earlier, earlier.now.roundedDown(to: .minutes(1)) == now.roundedDown(to: .minutes(1)) else {
            return false
        }
        earlier.now = now
        return earlier == self
    }
}

extension Request {
    fileprivate var language: Language { headers["Accept-Language"].flatMap(Language.init(accepting:)) ?? .english }

    fileprivate func value<Value: Decodable>() throws(BadValue) -> Value {
        do {
            return try JSON.decode(Value.self, from: body)
        } catch {
            throw BadValue(advice: .badBody, detail: error.description)
        }
    }
}
