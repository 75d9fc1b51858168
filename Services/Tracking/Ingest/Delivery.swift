import CercaBase
import CercaHTTPServer
import CercaTrackingAPI

/// What one request from a device holds, in this service's units.
struct Delivery: Sendable {
    private(set) var reports: [Report] = []
    /// What was set aside in the reading.
    private(set) var troubles: [Trouble: Int] = [:]
    /// Why the request as a whole was not understood.
    private(set) var fault: String?
    private let arrival: Instant

    init(_ request: Request, from app: App, at arrival: Instant) {
        self.arrival = arrival
        do {
            switch app {
            case .traccar where request.body.first(where: { $0 > 32 }) == UInt8(ascii: "{"):
                try readTraccar(request.body)
            case .traccar, .osmand, .gpslogger: try readFields(of: request, from: app)
            case .owntracks: try readOwnTracks(request.body)
            case .overland: try readOverland(request.body)
            case .cerca: reports = try JSON.decode(FixBatch.self, from: request.body).fixes.map { Report($0) }
            }
            // Overland adds its newest fix to a full batch.
            guard reports.count <= FixBatch.limit + (app == .overland ? 1 : 0) else {
                throw Failure("a request may hold \(FixBatch.limit.grouped) fixes; send fewer at a time")
            }
        } catch {
            (reports, troubles, fault) = ([], [.unreadable: 1], (error as? Problem)?.detail ?? "\(error)")
        }
    }

    /// Adds a fix, a signal, or both. With no time it is taken to be from now, and with no position it is a heartbeat.
    mutating func add(
        latitude: Reading?, longitude: Reading?, time: Reading?, signal: Signal.Kind? = nil, note: String? = nil,
        measures: (inout Fix) -> Void = { _ in }
    ) {
        let instant = time == nil ? arrival : time?.instant
        var fix: Fix?
        if latitude != nil || longitude != nil {
            if instant == nil { troubles[.impossibleTime, default: 0] += 1 }
            // A call for help keeps its position even when its time cannot be read.
            if let taken = instant ?? (signal == nil ? nil : arrival) {
                var found = Fix(time: taken, latitude: latitude?.number ?? .nan, longitude: longitude?.number ?? .nan)
                measures(&found)
                fix = found
            }
        }
        if fix != nil || signal != nil { reports.append(Report(fix, signal: signal, note: note, time: instant)) }
    }

    mutating func setAside(_ trouble: Trouble) { troubles[trouble, default: 0] += 1 }
}
