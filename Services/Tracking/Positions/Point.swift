import CercaBase
import CercaGeo
import CercaStorage
import CercaTrackingAPI

/// A fix that was stored.
package struct Point: Sendable {
    package enum Source: String, Sendable {
        case device, browser
        /// History, and never news: it moves no pin.
        case file
    }

    /// Its place among the recordings that make up a member's history.
    package struct Origin: Sendable {
        /// A device's id, 0 for any browser, or a negative number for a file.
        var recorder: Int
        /// It begins a file's segment, and not the first.
        var resumes: Bool

        package init(recorder: Int = 0, resumes: Bool = false) {
            self.recorder = recorder
            self.resumes = resumes
        }
    }

    package let fix: Fix
    package let coordinate: Coordinate
    package let receivedAt: Instant
    package let source: Source
    /// The receiver's clock was probably wrong.
    package let isTimeDoubtful: Bool

    var origin = Origin()

    package var time: Instant { fix.time }

    var trackPoint: TrackPoint? {
        var point = fix.trackPoint
        point?.recorder = origin.recorder
        point?.resumes = origin.resumes
        return point
    }
}

extension Point {
    init(_ row: Row) throws {
        fix = try Fix(
            time: row.get("taken_at"), latitude: row.get("latitude"), longitude: row.get("longitude"),
            accuracy: row.get("accuracy"), altitude: row.get("altitude"), speed: row.get("speed"),
            bearing: row.get("bearing"), battery: row.get("battery"))
        guard let coordinate = fix.coordinate else { throw Failure("a stored point is damaged") }
        self.coordinate = coordinate
        receivedAt = try row.get("received_at")
        source = Source(rawValue: try row.get("source")) ?? .file
        isTimeDoubtful = try row.get("is_time_doubtful")
        origin = try Origin(recorder: row.get("recorder"), resumes: row.get("resumes"))
    }
}

/// A point, as it is stored.
struct Arrival: Sendable {
    let point: Point
    /// It is live, and newer than every live point before it, so it moves the pin.
    let isNewest: Bool
    /// It is live, and was taken a moment ago. Only then is what follows from it news.
    let isFresh: Bool
}

/// A check-in or an SOS.
package struct Signal: Sendable {
    package enum Kind: String, Sendable {
        case checkIn, sos
    }

    package let kind: Kind
    /// When the sender says it happened, or else when it arrived.
    package let time: Instant
    /// Nil when the phone had no position. Otherwise it has a `coordinate`.
    package let fix: Fix?
    package let note: String?
}

extension Transaction {
    /// Oldest first. The caller must have passed `History.allow`, unless nobody is shown the result.
    func points(of member: Int, in period: Range<Instant>? = nil, limit: Int = .max) throws -> [Point] {
        let during: SQL = period.map { "taken_at >= \($0.lowerBound) AND taken_at < \($0.upperBound)" } ?? "TRUE"
        return try rows(
            """
            SELECT * FROM points WHERE member_id = \(member) AND \(during)
            ORDER BY taken_at, latitude, longitude LIMIT \(limit)
            """
        ).map(Point.init)
    }

    /// Where those who are sharing are now, by member. The condition may name the columns of `members`.
    func pins(where condition: SQL) throws -> [Int: Point] {
        let found = try rows(
            """
            SELECT points.* FROM members JOIN points ON member_id = members.id AND taken_at = \(SQL.pinTime) AND is_live
            WHERE sharing = 'on' AND \(condition) ORDER BY received_at
            """)
        return try Dictionary(found.map { try ($0.get("member_id"), Point($0)) }) { _, later in later }
    }
}

extension SQL {
    /// When the pin of the row of `members` was taken, or NULL.
    static let pinTime: SQL = """
        (SELECT newest.taken_at FROM points AS newest
        WHERE newest.member_id = members.id AND newest.taken_at >= members.switched_at AND newest.is_live
        ORDER BY newest.taken_at DESC LIMIT 1)
        """
}
