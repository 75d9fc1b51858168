import CercaBase
import CercaGeo
import CercaLocation
import Testing

struct LocationTests {
    private let now = Instant(seconds: 1_767_225_600)

    @Test func `gpsd's reports of one moment become one point, and those without a fix none`() {
        let stream = """
            {"class":"VERSION","release":"3.22"}
            {"class":"TPV","mode":1,"time":"2026-01-01T00:00:00.000Z","lat":1,"lon":1}
            {"class":"TPV","mode":2,"time":"2026-01-01T00:00:01.000Z","lat":-0.2,"lon":-78.5,"speed":10,"epx":4,"epy":6}
            {"class":"SKY","time":"2026-01-01T00:00:01.000Z"}
            {"class":"TPV","mode":3,"time":"2026-01-01T00:00:01.000Z","lat":-0.2,"lon":-78.5,"altMSL":2850}
            {"class":"TPV","mode":3,"lat":
            {"class":"TPV","mode":3,"time":"2026-01-01T00:00:02.000Z","lat":0,"lon":0}
            {"class":"TPV","mode":3,"time":"2026-01-01T00:00:03.000Z","lat":0,"lon":-78.5}

            """
        var reports = GPSReports()
        let points = stream.replacing("\n", with: "\r\n").utf8.flatMap { reports.read([$0]) } + reports.flush()
        #expect(points.map(\.time) == [now + .seconds(1), now + .seconds(3)])
        #expect(points.map { [$0.speed, $0.accuracy, $0.altitude] } == [[10, 6, 2850], [nil, nil, nil]])
    }

    @Test func `the queue keeps its order across restarts, and drops the oldest when full or stale`() async throws {
        let folder = try TemporaryFolder()
        let place = try #require(Coordinate(latitude: -0.2, longitude: -78.5))
        let points = (0..<5).map { TrackPoint(time: now + .seconds($0), coordinate: place, speed: 3) }
        for point in points {
            try await PointQueue(path: folder.path("queue"), capacity: 4).add(point, at: point.time)
        }
        let queue = try await PointQueue(path: folder.path("queue"))
        let batch = try #require(try await queue.next(at: now, limit: 2))
        #expect(batch.points == Array(points[1...2]))
        #expect(try await queue.next(at: now, limit: 2)?.points == batch.points)
        try await queue.remove(sent: batch, at: now)
        #expect(try await queue.next(at: points[4].time + PointQueue.retention)?.points == [points[4]])
        let status = try await queue.status(of: DeviceLink("https://example.org/tracking/in/cerca/t"), isRunning: false)
        #expect([status.queued, status.dropped, status.intervalSeconds] == [1, 2, 30])
    }

    @Test(arguments: [
        ("http://example.org/tracking/in/cerca/s3cret", "only allowed on loopback"),
        ("https://example.org/tracking/in/overland/s3cret", "must look like"), ("s3cret", "must look like"),
        ("https://example.org/tracking/in/cerca/s3cret?interval=0", "interval must be"),
    ])
    func `a bad link is refused without being quoted`(link: String, cause: String) throws {
        let failure = try #require(#expect(throws: Failure.self) { try DeviceLink(link) })
        #expect(failure.description.contains(cause) && !failure.description.contains("s3cret"))
    }
}
