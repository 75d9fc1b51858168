import CercaBase
import CercaGeo
import CercaGzip
import CercaSupport
import CercaZip
import Testing

struct TrackFileTests {
    private struct Expected: Decodable {
        enum CodingKeys: String, CodingKey {
            case points, earliest, latest
            case timed = "points_with_time"
            case metres = "length_m"
            case void = "rmc_void"
        }

        let points: Int
        let timed: Int
        let metres: Double
        let void: Int?
        let earliest: Instant
        let latest: Instant
    }

    private static let gpx = """
        <?xml version="1.0" encoding="windows-1252"?>
        <g:gpx xmlns:g="http://www.topografix.com/GPX/1/0"><g:wpt lat="9" lon="9"/><g:trk><g:name>Año</g:name>
        <g:trkseg/><g:trkseg>
        <g:trkpt lat="0" lon="-78.5"><g:ele>2850</g:ele><g:time> 2026-01-01T00:00:00 </g:time></g:trkpt>
        <g:trkpt lat="0,001" lon="-78,5"><g:time>2025-12-31 19:00:10-0500</g:time><g:hdop>2</g:hdop>
        <g:extensions><x><speed>11</speed><time>never</time></x></g:extensions></g:trkpt>
        <g:trkpt lat="0" lon="0"/><g:trkpt lat="91" lon="nan"/>
        </g:trkseg><g:trkseg><g:trkpt lat="5" lon="5"/></g:trkseg></g:trk></g:gpx>
        """

    private static func sentence(_ body: String) -> String { "$\(body)*\([body.utf8.reduce(0, ^)].hex)" }

    private static let nmea = [
        sentence("GPGGA,235959.50,0013.7880,S,07831.4940,W,1,08,1.2,2850.0,M,,M,,"),
        "12:00 " + sentence("GNRMC,235959.50,A,0013.7880,S,07831.4940,W,19.44,90.0,311225,,") + ",17",
        sentence("GPRMC,000000,A,0013.7880,S,07831.4340,W,,,010126,,"),
        sentence("GPGGA,000000.00,0013.7880,S,07831.4340,W,1,08,3.0,2851.0,M,,M,,"),
        sentence("GPRMC,000001,V,0013.7880,S,07831.4340,W,,,010126,,"), sentence("PGRMC,A,218.8,100"),
        "$GPRMC,000002,A,0013.7880,S,07831.4340,W,,,010126,,*00", "µb\u{1}\u{0}", "$GPRMC,000003,A,0013.78",
    ].joined(separator: "\r\n")

    private func read(_ text: String) throws -> TrackFile { try TrackFile(name: "track", bytes: Array(text.utf8)) }

    private func corpus(_ name: String) throws -> TrackFile {
        try TrackFile(path: Environment.corpus("tracks/\(name)"))
    }

    @Test(.enabled(if: Environment.hasCorpus))
    func `real receivers' files give their points and lengths`() throws {
        let bytes = try File.read(Environment.corpus("tracks/expected.json"), limit: 1 << 20)
        let files = try JSON.decode([String: Expected].self, from: bytes)
        #expect(files.count == 8)
        for (name, expected) in files {
            let file = try corpus(name)
            #expect(file.points.count == expected.timed && file.untimed == expected.points - expected.timed, "\(name)")
            #expect(abs(file.metres / expected.metres - 1) < 0.006, "\(name)")
            #expect(file.noFix == expected.void ?? 0 && file.damaged == 0, "\(name)")
            #expect(file.points.map(\.time).min() == expected.earliest, "\(name)")
            #expect(file.points.map(\.time).max() == expected.latest, "\(name)")
        }
    }

    @Test(.enabled(if: Environment.hasCorpus), arguments: ["ublox-m9n-still.nmea", "telit-he910.nmea"])
    func `bug 4: a receiver that stands still gives no trip`(name: String) throws {
        #expect(Journey(try corpus(name).points, now: nil).trips.isEmpty)
    }

    @Test(.enabled(if: Environment.hasCorpus))
    func `bug 8: a clock that is stuck in 1901 gives flags and no trip`() throws {
        let journey = Journey(try corpus("hike-bad-clock.gpx").points, now: nil)
        #expect(journey.trips.isEmpty && journey.flags == Array(repeating: .badTime, count: 184))
    }

    @Test(.enabled(if: Environment.hasCorpus), arguments: ["etrex20x-car.gpx", "bg-zeus-boat.nmea"])
    func `a real drive or sail is one trip of nearly its whole length`(name: String) throws {
        let file = try corpus(name)
        #expect(Journey(file.points, now: nil).trips.map { abs($0.metres / file.metres - 1) < 0.03 } == [true])
    }

    @Test func `GPX is read as apps write it`() throws {
        let file = try read(Self.gpx)
        #expect(file.points.map(\.time.description) == ["2026-01-01T00:00:00Z", "2026-01-01T00:00:10Z"])
        #expect(file.points.map(\.altitude) == [2850, nil] && file.points.map(\.speed) == [nil, 11])
        #expect(file.points.last?.accuracy == 10)
        #expect([file.untimed, file.noFix, file.damaged, Int(file.metres)] == [1, 1, 1, 111])
    }

    @Test func `GGA adds to the RMC of its moment, before or after it`() throws {
        let file = try read(Self.nmea)
        #expect(file.points.map(\.time.description) == ["2025-12-31T23:59:59.500Z", "2026-01-01T00:00:00Z"])
        #expect(file.points.map(\.altitude) == [2850, 2851] && file.points.map(\.accuracy) == [6, 15])
        #expect(file.points.first?.speed?.spelled(decimals: 1) == "10")
        #expect(file.points.first?.coordinate.longitude.spelled(decimals: 6) == "-78.5249")
        #expect([file.noFix, file.damaged, Int(file.metres)] == [1, 2, 111])
    }

    @Test(arguments: [gpx, nmea])
    func `how a file was saved, packed or cut into chunks makes no difference`(text: String) throws {
        let plain = Array(text.utf8)
        let wide = text.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
        let halves = [plain.prefix(99), plain.dropFirst(99)].flatMap { Gzip.compress(Array($0)) ?? [] }
        let zipped = try ZipArchive.write([("__MACOSX/._a.gpx", [1]), ("a.gpx", plain), ("notes.txt", [2])])
        let latin = text.unicodeScalars.map { UInt8($0.value) }
        let marked: [[UInt8]] = [[0xEF, 0xBB, 0xBF, 10] + plain, [0xFF, 0xFE] + wide]
        for bytes in marked + [wide, halves, zipped, latin] {
            var rest = bytes[...]
            let file = try TrackFile(name: "track") { () throws(Failure) in
                defer { rest = rest.dropFirst(7) }
                return rest.isEmpty ? nil : Array(rest.prefix(7))
            }
            #expect(file.points == (try read(text).points))
        }
    }

    @Test(arguments: [
        ("", "is empty"), ("lat,lon\n1,2", "neither GPX nor NMEA"), ("<kml/>", "not GPX"),
        ("<gpx>\n<trk>", "line 2"), ("<!DOCTYPE gpx []><gpx/>", "DOCTYPE"),
        (sentence("GPGGA,000000,0013.7880,S,07831.4340,W,1,08,3.0,2851.0,M,,M,,"), "no RMC"),
    ])
    func `another kind of file is refused with the cause`(text: String, cause: String) {
        #expect(#expect(throws: Failure.self) { try read(text) }?.description.contains(cause) == true)
    }

    @Test func `a gzip file that was cut short is refused`() throws {
        let cut = Array(try #require(Gzip.compress(Array(Self.nmea.utf8))).dropLast(5))
        let failure = #expect(throws: Failure.self) { try TrackFile(name: "track", bytes: cut) }
        #expect(failure?.description.contains("incomplete gzip") == true)
    }

    @Test func `what is written as GPX reads back the same, with no distance across a silence`() throws {
        let place = try #require(Coordinate(latitude: -0.00001, longitude: 179.5))
        var points = [
            TrackPoint(time: Drive.start, coordinate: place, accuracy: 8, altitude: -3.5, speed: 10, bearing: 90),
            TrackPoint(time: Drive.start + .hours(1), coordinate: try #require(Coordinate(latitude: 1, longitude: 2))),
        ]
        var writer = GPXWriter()
        let body = points.map { writer.text(for: $0, flag: .drift) }.joined()
        let file = try read(writer.opening + body + writer.closing)
        points[1].resumes = true
        #expect(body.contains(#"lat="-0.00001""#) && file.points == points && file.metres == 0)
    }
}
