import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaStorage
import DP3T

/// The routes that list and serve batches. Errors are plain text, as the original server's are.
struct BatchRoutes: Sendable {
    private enum Format {
        case protobuf, json
    }

    private struct Name: Hashable {
        let release: ReleaseTime
        let format: Format
    }

    private let batches: Batches
    private let signer: Signer
    private let cache = ResponseCache<Name>()

    init(_ batches: Batches, signer: Signer) {
        self.batches = batches
        self.signer = signer
    }

    var routes: Routes {
        var routes = Routes()
        routes.get("v1/exposed/:batchReleaseTime", as: .anyone) { try await batch(for: $0, as: .protobuf) }
        routes.get("v1/exposedjson/:batchReleaseTime", as: .anyone) { try await batch(for: $0, as: .json) }
        routes.get("v1/buckets/:day", as: .anyone) { try await buckets(on: $0.parameter("day")) }
        return routes
    }

    private func batch(for request: Request, as format: Format) async throws -> Response {
        guard let release = Int64(request.parameter("batchReleaseTime")).flatMap(ReleaseTime.init(milliseconds:)) else {
            return .text("batchReleaseTime must be Unix milliseconds, a multiple of 7200000", status: .badRequest)
        }
        let served = batches.served(at: batches.context.clock.now)
        guard release <= served.upperBound else { return .text("This batch is not released yet", status: .notFound) }
        guard release >= served.lowerBound else { return Self.removed }
        return try await unavailableOnDatabaseFailure(logger: batches.context.logger) {
            let name = Name(release: release, format: format)
            let isServed: (Name) -> Bool = { $0.release >= served.lowerBound }
            let response = try await cache.response(for: name, keeping: isServed) {
                try await load(name)
            }
            if let response { return response.unlessUnchanged(since: request) }
            // Near the end of its time, another replica may have removed it a little early. Sooner, something is wrong,
            // and a 404 would make some apps pass over it for good.
            guard served.upperBound.instant - release.instant >= ReleaseTime.retention - .days(1) else {
                throw DatabaseError("the batch of \(release.instant) is missing; has a replica's clock been fast?")
            }
            return Self.removed
        }
    }

    private func load(_ name: Name) async throws -> Response? {
        guard let sealed = try await batches.sealed(name.release) else {
            return try await batches.lossNotice(for: name.release).map {
                Response.text($0, status: HTTPStatus(410)).with("Cache-Control", "max-age=300")
            }
        }
        let (body, type, signature) =
            switch name.format {
            case .protobuf: (sealed.body, "application/x-protobuf", sealed.signature)
            case .json: (try Batch(protobuf: sealed.body).json, "application/json", sealed.jsonSignature)
            }
        let response = Response.cacheable(body, type: type, seconds: 300)
            .with("X-BATCH-RELEASE-TIME", String(name.release.milliseconds))
        return signer.attach(signature, to: response)
    }

    private func buckets(on text: String) async throws -> Response {
        guard let day = UTCDay(text) else { return .text("The day must be a date as YYYY-MM-DD", status: .badRequest) }
        let now = batches.context.clock.now
        let times = stride(from: 0, to: 24, by: 2).map { day.start + .hours($0) }.filter { $0 < now }
        return try await signer.signed(.json(["buckets": times.map(\.milliseconds)]), at: now)
    }

    private static let removed = Response.text("This batch is past its retention period", status: .notFound)
}
