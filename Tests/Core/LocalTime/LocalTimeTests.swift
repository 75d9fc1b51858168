import CercaBase
import CercaLocalTime
import Testing

struct LocalTimeTests {
    private static func instant(_ text: String) throws -> Instant { try #require(Instant(iso8601: text)) }

    @Test(arguments: [
        ("America/Mexico_City", "2021-04-04", "2021-04-04T06:00:00Z", 23),
        ("America/Mexico_City", "2021-10-31", "2021-10-31T05:00:00Z", 25),
        // Here the clocks skipped midnight itself.
        ("America/Sao_Paulo", "2018-11-04", "2018-11-04T03:00:00Z", 23),
        ("America/Sao_Paulo", "2019-02-16", "2019-02-16T02:00:00Z", 25),
        ("Pacific/Kiritimati", "2024-01-01", "2023-12-31T10:00:00Z", 24),
    ])
    func `a day starts and lasts as its clocks say`(zone: String, date: String, start: String, hours: Int) throws {
        let (place, day) = (try #require(LocalTime(name: zone)), try #require(UTCDay(date)))
        #expect(try place.start(of: day) == Self.instant(start))
        #expect(place.start(of: day.next) - place.start(of: day) == .hours(hours))
        #expect(place.day(of: place.start(of: day)) == day)
        #expect(place.day(of: place.start(of: day) - .milliseconds(1)) == day.advanced(by: -1))
    }

    @Test func `a time that comes twice is the first, and one that is skipped moves on`() throws {
        let place = try #require(LocalTime(name: "Europe/Madrid"))
        #expect(
            try place.instant(showing: Self.instant("2024-10-27T02:30:00Z")) == Self.instant("2024-10-27T00:30:00Z"))
        #expect(try place.clock(at: place.instant(showing: Self.instant("2024-03-31T02:30:00Z"))) == "03:30")
    }

    @Test func `weeks start on Monday, and unknown zones are refused`() {
        #expect(UTCDay("2024-01-01")?.weekday == 1 && UTCDay("1969-12-28")?.weekday == 7)
        #expect(LocalTime(name: "America/Atlantis") == nil)
    }
}
