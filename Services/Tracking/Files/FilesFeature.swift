import CercaAccounts
import CercaBase
import CercaCommands
import CercaGeo
import CercaHTTPServer
import CercaLocalTime
import CercaPages
import CercaText
import CercaTrackingAPI

/// Tracks in and out, as files.
struct FilesFeature: Feature {
    static let commands = [FileCommands.analyze, FileCommands.importTrack, FileCommands.export]
    static let uploadLimit = 32 << 20

    let tracking: Tracking
    /// Uploads are read one at a time, since a small zip can hold a million points.
    private let turns = Turns()

    init(_ tracking: Tracking, invocation _: Invocation) {
        self.tracking = tracking
    }

    func addPages(to routes: inout SiteRoutes) {
        FilesPage(files: self).add(to: &routes)
        addImport(to: &routes)
        addExports(to: &routes)
    }

    /// Into the caller's own history.
    func receive(_ bytes: ArraySlice<UInt8>, named name: String, from visit: Visit, isDryRun: Bool) async throws
        -> TrackReceipt
    {
        let member = try await tracking.membership(of: visit).member
        let outcome = Locked<Result<TrackReceipt, any Error>>(.failure(CancellationError()))
        await turns.take {
            do {
                let file = try await Self.read(bytes, named: name)
                let receipt = try await TrackImport(tracking: tracking, isDryRun: isDryRun).add(file, to: member.id)
                outcome.withLock { $0 = .success(receipt) }
            } catch {
                outcome.withLock { $0 = .failure(error) }
            }
        }
        return try outcome.current.get()
    }

    private static func read(_ bytes: ArraySlice<UInt8>, named name: String) async throws -> TrackFile {
        let result = try await onOwnThread { Result { try TrackFile(name: name, bytes: Array(bytes)) } }.get()
        do {
            return try result.get()
        } catch {
            throw Mistake(FileWords.unreadable("\(error)"), field: "file")
        }
    }

    private func addImport(to routes: inout SiteRoutes) {
        let pattern = "tracking/api/tracks"
        routes.describe(
            "POST", pattern, "Add a GPX or NMEA file, which may be zipped or gzipped, to the caller's history.",
            as: .members, query: ["dryRun": "true counts, and stores nothing."],
            request: .bytes("application/octet-stream"), reply: .json(TrackReceipt.self))
        routes.post(pattern, as: .members, bodyLimit: Self.uploadLimit) { visit in
            let isDryRun = visit.query["dryRun"] == "true"
            return try Response.json(
                await receive(visit.request.body[...], named: "the body", from: visit, isDryRun: isDryRun))
        }
    }

    private func addExports(to routes: inout SiteRoutes) {
        let (history, trip) = ("tracking/api/tracks", "tracking/api/trips/:id/:trip/export")
        let format = ["format": "gpx, geojson or csv."]
        routes.describe(
            "GET", history, "A member's points, in order of time.", as: .members,
            query: DateRange.query.merging(["member": "Whose, if not the caller's."]) { $1 }.merging(format) { $1 },
            reply: .bytes("application/octet-stream"))
        routes.get(history, as: .members) { visit in
            let viewer = try await tracking.membership(of: visit).member
            let period = try DateRange(visit.query).period(in: tracking.time)
            return try await download(period, of: visit.queriedMember ?? viewer.id, for: viewer, visit, as: "positions")
        }
        routes.describe(
            "GET", trip, "The points of one trip.", as: .members, query: format,
            reply: .bytes("application/octet-stream"))
        routes.get(trip, as: .members) { visit in
            let (trips, _) = try await tracking.trips(for: visit)
            let member = try await trips.allowed(visit.id)
            let found = try await tracking.database.read { try trips.find(visit.trip, of: member, in: $0).0 }
            let name = "trip-" + tracking.time.fieldValue(for: found.start.time).replacing(":", with: "")
            let period = found.firstReport..<found.end.time + .milliseconds(1)
            return try await download(period, of: member.id, for: trips.viewer, visit, as: name)
        }
    }

    private func download(_ period: Range<Instant>, of id: Int, for viewer: Member, _ visit: Visit, as name: String)
        async throws -> Response
    {
        let format = try visit.query.choice("format", of: TrackFormat.self)
        let bytes = Locked<[UInt8]>([])
        try await TrackExport(tracking: tracking, format: format).write(
            period, of: id, for: .member(viewer), limit: TrackExport.downloadLimit
        ) { text in bytes.withLock { $0 += text.utf8 } }
        return Response.download(bytes.current, named: "\(name).\(format.rawValue)").with(
            "Content-Type", format.mediaType)
    }
}
