import CercaBase
import Testing

struct TimeTests {
    @Test(arguments: [
        ("2020-04-25T15:17:00Z", 1_587_827_820_000), ("2020-04-25T09:17:00-06:00", 1_587_827_820_000),
        ("2020-04-25T15:17:00.5Z", 1_587_827_820_500), ("2020-04-25T15:17:00.123456Z", 1_587_827_820_123),
        ("1969-12-31T23:59:59Z", -1000),
    ])
    func `reads ISO 8601`(text: String, milliseconds: Int64) {
        #expect(Instant(iso8601: text)?.milliseconds == milliseconds)
    }

    @Test(arguments: [
        "2021-02-29T00:00:00Z", "2020-04-31T00:00:00Z", "2020-04-25T24:00:00Z", "2020-04-25T15:17:00",
        "2020-04-25T15:17:00Zjunk", "2020-4-25T15:17:00Z", "2020-04-25T15:17:00.Z", "0000-01-01T00:00:00Z", "",
    ])
    func `refuses impossible or untidy times`(text: String) {
        #expect(Instant(iso8601: text) == nil)
    }

    @Test func `any instant survives being written and read`() {
        let random = RandomSource(seed: 1)
        for _ in 0..<2000 {
            let instant = Instant(milliseconds: Int64(random.integer(in: -9_000_000_000_000...200_000_000_000_000)))
            #expect(Instant(iso8601: instant.description) == instant)
            #expect(Instant(httpDate: instant.httpDate) == instant.roundedDown(to: .seconds(1)))
            #expect(UTCDay(instant.day.description) == instant.day)
            #expect((instant.day.start..<instant.day.next.start).contains(instant))
        }
    }

    @Test func `writes HTTP dates`() {
        #expect(Instant(seconds: 784_111_777).httpDate == "Sun, 06 Nov 1994 08:49:37 GMT")
    }

    @Test func `extreme values clamp instead of trapping`() {
        #expect((Instant(milliseconds: .max) + .seconds(Int64.max)).day.description == "9999-12-31")
        #expect((Instant(seconds: .min) - .days(1)).day.advanced(by: .min).description == "0001-01-01")
    }

    @Test func `durations need a unit`() {
        #expect(Duration(spelled: "1500ms") == .milliseconds(1500))
        #expect(Duration(spelled: "14d") == .hours(336))
        #expect(Duration(spelled: "0") == .zero)
        #expect(Duration.minutes(120).spelled == "2h")
        for text in ["15", "h", "-1s", "1.5h", "99999999999d"] { #expect(Duration(spelled: text) == nil) }
    }
}
