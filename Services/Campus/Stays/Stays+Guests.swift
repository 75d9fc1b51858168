import CercaBase
import CercaCampusAPI
import CercaPages
import CercaStorage

extension Stays {
    static let guestLimit = 10

    /// A guest has no way in but their host's stay, whose times they share, and must pass the room's checks too.
    @discardableResult
    package func addGuest(_ guest: GuestDetails, to id: Stay.ID, for host: Person.ID) async throws -> Stay {
        let (name, phone) = (guest.name.trimmed, try guest.checkedPhone())
        try Mistake.checkLine(name, limit: 200, field: "name")
        let stay = try await changing(host) { itinerary in
            let (transaction, now) = (itinerary.transaction, campus.now)
            var stay = try record(id, of: host, in: transaction)
            let guests = try transaction.guests(of: stay)
            if guests.contains(where: { $0.name == name && $0.phone == phone }) { return stay }
            guard guests.count < Self.guestLimit else { throw Mistake(StayRefusals.tooManyGuests, status: .conflict) }
            var own = stay
            own.flag = try admit(
                to: stay.room, at: stay.covers(now) ? now : stay.start, by: stay.source, in: transaction)
            own.person = try transaction.guest(named: name, phone: phone, of: host, campus).id
            (own.source, own.hostStay) = (.guest, stay.id)
            _ = try transaction.insertStay(own, at: now)
            stay.hasGuests = true
            return stay
        }
        guard let stay else { throw Mistake.notFound }
        return stay
    }

    package func removeGuest(_ guest: Person.ID, from id: Stay.ID, for host: Person.ID) async throws {
        _ = try await changing(host) { itinerary in
            let stay = try record(id, of: host, in: itinerary.transaction)
            let found = try itinerary.transaction.stayRecords(
                where: "host_stay_id = \(stay.id) AND person_id = \(guest)")
            guard let own = found.first else { throw Mistake.notFound }
            try campus.requireUnheld("stays", where: "id = \(own.id)", of: host, in: itinerary.transaction)
            try itinerary.transaction.deleteStay(own)
            return nil
        }
    }
}

extension GuestDetails {
    func checkedPhone() throws -> String {
        let plain = phone.trimmed
        let isPhone = plain.utf8.count <= 40 && plain.allSatisfy { "0123456789+-(). ".contains($0) }
        guard isPhone, plain.count(where: \.isNumber) >= 7 else { throw Mistake(StayRefusals.badPhone, field: "phone") }
        return plain
    }
}

extension Transaction {
    /// A guest who comes again with the same host is the same person, so that their minutes add up.
    func guest(named name: String, phone: String, of host: Person.ID, _ campus: Campus) throws -> Person {
        let known = try people(where: "host_id = \(host) AND is_guest AND name = \(name) AND phone = \(phone)")
        if let guest = known.first { return try update(guest.id, with: PersonDetails(), at: campus.now) }
        try requireRoomToday(in: "people", where: "host_id = \(host)", campus)
        return try addGuest(name: name, phone: phone, host: host, at: campus.now)
    }
}
