import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaStorage

/// An invented outbreak in progress, entered through the service's own rules.
package struct SampleCampus: Encodable {
    /// What the poster of one room holds.
    package let roomCode: String

    package static func isUnused(_ campus: Campus) async throws -> Bool {
        try await campus.database.read {
            try $0.rows("SELECT 1 FROM people UNION ALL SELECT 1 FROM rooms LIMIT 1").isEmpty
        }
    }

    /// `member` is the address of the account that a visitor is given. A store that has the outbreak keeps it as it is.
    package init(addingTo campus: Campus, member: String) async throws {
        if try await Self.isUnused(campus) {
            for (kind, lines) in SampleTables(today: campus.today, member: member).all {
                let file = ImportRequest(
                    kind, from: .bytes(Array(lines.joined(separator: "\n").utf8), name: "demo.csv"))
                let summary = try await Importer(campus).run(file, by: .operatorShell)
                guard summary.accepted == lines.count - 1 else {
                    throw Failure("the sample \(kind) were not all accepted")
                }
            }
            try await Self.work(on: campus)
        }
        guard let room = try await Rooms(campus).all().first else {
            throw Failure("the sample rooms have been removed")
        }
        roomCode = try await Rooms(campus).posterCode(of: room.id).description
    }

    package func guide(url: String) -> String {
        "The campus, at \(url)/campus, has an invented outbreak. A room's poster leads to \(url)/campus/r/\(roomCode)"
    }

    /// What the health office and the students have done so far.
    private static func work(on campus: Campus) async throws {
        func person(_ student: Int) async throws -> Person.ID {
            let found = try await campus.database.read { try $0.person(called: SampleTables.enrolment(student)) }
            guard let found else { throw Failure("a sample student is missing") }
            return found.id
        }
        for (student, advice) in [(3, CaseContact.Advice.stayHome), (4, .watch), (45, .stayHome)] {
            let ill = try await person(student)
            let id: Int = try await campus.database.read {
                try $0.value("SELECT id FROM cases WHERE person_id = \(ill)")
            }
            _ = try await Contacts(campus).notify(
                NoticeOrder(ContactSelection(allOfCase: id), advice: advice), by: .operatorShell)
        }
        for student in SampleTables.students where student % 4 != 0 {
            let id = try await person(student)
            for notice in try await Notices(campus).notices(of: id) {
                try await Notices(campus).acknowledge(notice.id, as: id)
            }
        }
        let reporter = try await person(222)
        try await campus.database.write {
            try SelfReports(campus).report(TestSample(.positive, sampledOn: campus.today), of: reporter, in: $0)
        }
        for (number, room) in try await Rooms(campus).all().enumerated() {
            let code = try await Rooms(campus).posterCode(of: room.id).description
            for student in (180...219).filter({ $0 % 8 == number }).prefix(number + 1) {
                try await Stays(campus).checkIn(person(student), CheckIn(code: code))
            }
        }
    }
}
