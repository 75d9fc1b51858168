import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaPages
import CercaStorage
import CercaSupport
import Testing

struct HeldRecordTests {
    @Test(arguments: Engine.allCases)
    func `neither a case nor a contact lifts a quarantine by taking a record back`(engine: Engine) async throws {
        let office = try await Office(engine)
        let (site, stays, encounters) = (office.site, office.site.stayRules, Encounters(office.campus))
        let (ill, exposed) = try await (office.person("Ill"), office.person("Exposed"))
        let (hall, other) = try await (site.postedRoom("A"), site.postedRoom("B"))
        let start = site.clock.now
        for person in [ill, exposed] { try await stays.checkIn(person.id, CheckIn(code: hall.poster)) }
        site.clock.advance(by: .hours(3))
        var unrelated = WrittenMeeting(person: "Someone", start: start, minutes: 30)
        let meeting = try await encounters.record(unrelated, by: exposed.id)
        site.clock.advance(by: .hours(1))
        let id = try await office.addCase(ill)
        try await office.notify(id)
        let lastDay = try #require(try await office.homeUntil(exposed))

        for person in [ill.id, exposed.id] {
            let stay = try #require(try await stays.all(of: person).first)
            await #expect(throws: Mistake.self) { try await stays.remove(stay.id, for: person) }
            await #expect(throws: Mistake.self) {
                try await stays.correct(stay.id, StayCorrection(start: nil, end: start + .minutes(1)), for: person)
            }
            try await stays.checkOut(person, CheckOut(at: start + .minutes(1)))
            let slip = try await stays.checkIn(person, CheckIn(code: other.poster, at: start + .minutes(5))).stay
            try await stays.checkIn(person, CheckIn(code: hall.poster, at: start + .minutes(3)))
            try await stays.remove(slip.id, for: person)
            #expect(try await site.itinerary(of: person, since: start) == ["A 0-120 limit"])
        }
        unrelated = WrittenMeeting(person: "Someone", start: start, minutes: 1)
        await #expect(throws: Mistake.self) { try await encounters.record(unrelated, by: exposed.id) }
        await #expect(throws: Mistake.self) { try await encounters.remove(meeting.id, for: exposed.id) }
        #expect(try await office.homeUntil(exposed) == lastDay)

        try await office.discard(id)
        try await encounters.remove(meeting.id, for: exposed.id)
        try await stays.checkOut(exposed.id, CheckOut(at: start + .minutes(10)))
        #expect(try await site.itinerary(of: exposed.id, since: start) == ["A 0-10 check-out"])
        #expect(try await site.rowCount(of: "changes WHERE room_id IS NOT NULL AND since IS NULL") == 0)
    }
}
