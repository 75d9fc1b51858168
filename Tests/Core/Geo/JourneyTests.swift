import CercaBase
import CercaGeo
import Testing

struct JourneyTests {
    private var drive = Drive()

    @Test mutating func `bug 1: a shuffled track gives the same trips`() {
        drive.go(3000, in: 300)
        drive.record(east: 40)
        drive.stay(minutes: 10, drifting: 20)
        drive.stray(9000)
        drive.go(-2000, in: 400)
        #expect(drive.journey.trips.count == 2)
        for seed: UInt64 in 1...3 {
            let shuffled = Journey(RandomSource(seed: seed).shuffled(drive.points), now: nil)
            #expect(shuffled.trips == drive.journey.trips)
            #expect(shuffled.flags == drive.journey.flags)
        }
    }

    @Test(arguments: [5.0, 30, 60, 120])
    mutating func `bug 4: hours of drift add nothing to a 3 km day`(drift: Double) throws {
        drive.stay(minutes: 120, drifting: drift, every: 15)
        drive.go(3000, in: 600)
        drive.stay(minutes: 120, drifting: drift, every: 15)
        let journey = drive.journey
        #expect(journey.trips.count == 1)
        #expect(abs(try #require(journey.trips.first).metres - 3000) < 30 + 4 * drift)
        #expect(journey.flags.count { $0 == .drift } > 900)
    }

    @Test(arguments: [1, 3], [0, 1, 2])
    mutating func `bug 4: points 500 km away do not change a trip's length`(count: Int, place: Int) {
        drive.skip(0, in: 7200)
        for half in 0...2 {
            if half == place { drive.stray(500_000, count: count) }
            if half == 0 { drive.stray(0) }
            if half < 2 { drive.go(2000, in: 200) }
        }
        #expect(drive.lengths == [4000])
        #expect(drive.journey.flags.count { $0 == .spike } == count)
    }

    @Test mutating func `bug 4: poor fixes, near spikes and a lone stray point make no distance`() {
        drive.go(500, in: 350)
        drive.stray(300)
        drive.go(500, in: 350)
        drive.stray(700, count: 20, accuracy: 900)
        drive.go(500, in: 350)
        drive.stay(minutes: 20, every: 300)
        drive.skip(0, in: 295)
        drive.stray(1500)
        drive.stay(minutes: 20, every: 300)
        #expect(drive.lengths == [1500])
        #expect(drive.journey.flags.count { $0 == .inaccurate } == 20)
    }

    @Test(arguments: [1, 5, 60])
    mutating func `bug 5: a train at 300 km an hour survives`(interval: Int) {
        drive.go(50_000, in: 600, every: interval)
        #expect(drive.lengths == [50_000])
        #expect(drive.journey.flags.allSatisfy { $0 == nil })
    }

    @Test mutating func `bug 5: the jump after a tunnel survives, and no point is ever dropped`() {
        drive.go(2000, in: 100)
        drive.stay(minutes: 2)
        drive.skip(2400, in: 0)
        drive.go(2000, in: 100)
        drive.stray(90_000)
        #expect(drive.lengths == [6400])
        #expect(drive.journey.points == drive.points)
    }

    @Test mutating func `bug 8: unlikely times are flagged, and do not end a running trip`() {
        drive.go(2000, in: 200)
        let wrong = [drive.now + .days(7168), Instant(seconds: 0)].map {
            TrackPoint(time: $0, coordinate: Drive.place(north: 0))
        }
        let journey = Journey(drive.points + wrong, now: drive.now)
        #expect(journey.flags.count { $0 == .badTime } == 2)
        #expect(journey.trips.map(\.isRunning) == [true])
    }

    @Test mutating func `bug 9: a trip with no final stop is running, until silence ends it`() {
        drive.go(19_000, in: 1200)
        #expect(Journey(drive.points, now: drive.now + .minutes(1)).trips.map(\.isRunning) == [true])
        #expect(Journey(drive.points, now: drive.now + .minutes(16)).trips.map(\.isRunning) == [false])
        #expect(drive.lengths == [19_000])
        drive.stay(minutes: 6)
        #expect(Journey(drive.points, now: drive.now).trips.map(\.isRunning) == [false])
    }

    @Test(arguments: [6, 20, 180])
    mutating func `bug 10: outings with silence between them are separate trips`(minutes: Int) {
        drive.go(3000, in: 300)
        drive.skip(0, in: minutes * 60)
        drive.go(-3000, in: 300)
        #expect(drive.lengths == [3000, 3000])
        #expect(drive.journey.trips.allSatisfy { $0.duration <= .seconds(305) })
    }

    @Test(arguments: [1, 5, 60])
    mutating func `bug 10: a trip starts where and when the stop ended`(interval: Int) throws {
        drive.stay(minutes: 10, every: interval)
        let departure = drive.points.last
        drive.go(840, in: 600, every: interval)
        let arrival = drive.points.last
        drive.stay(minutes: 10, every: interval)
        #expect(drive.journey.trips.map(\.start) == [departure])
        #expect(drive.journey.trips.map(\.end) == [arrival])
    }

    @Test mutating func `bug 10: a phone that wakes up on its way still starts at its stop`() throws {
        drive.skip(400, in: 8 * 3600)
        drive.go(2000, in: 200)
        let trip = try #require(drive.journey.trips.first)
        #expect(trip.start.coordinate == Drive.place(north: 0) && trip.hasEstimatedStart)
        #expect((Duration.seconds(240)...(.seconds(241))).contains(trip.duration))
    }

    @Test(arguments: [(1300.0, 180), (1500, 600), (24_000, 1200)])
    mutating func `bug 10: a tunnel does not split a trip`(metres: Double, seconds: Int) {
        drive.go(4000, in: 900, every: 15)
        drive.skip(metres, in: seconds)
        drive.go(4000, in: 900, every: 15)
        #expect(drive.lengths == [8000 + Int(metres)])
    }

    @Test mutating func `a wait at a light is no stop, and adds no distance`() {
        drive.go(1000, in: 700)
        drive.stay(minutes: 4, drifting: 3, every: 1)
        drive.go(1000, in: 700)
        #expect(drive.lengths == [2000])
    }

    @Test mutating func `a round trip counts, and a walk across the yard does not`() {
        drive.go(150, in: 100)
        drive.stay(minutes: 10)
        drive.go(600, in: 400)
        drive.go(-600, in: 400)
        #expect(drive.lengths == [1200])
        #expect(Journey([], now: nil).trips.isEmpty)
    }
}
