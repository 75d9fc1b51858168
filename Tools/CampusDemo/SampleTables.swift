import CercaBase
import CercaCampusAPI

/// The files that an invented university would import, as of one day.
struct SampleTables {
    static let students = 1...240
    /// Who tested positive, and how many days ago. The curve is still rising.
    static let positives = [
        (3, 12), (4, 9), (19, 8), (7, 7), (45, 6), (12, 5), (46, 4), (67, 4), (101, 3), (23, 3), (48, 2), (131, 2),
        (15, 2),
        (70, 1), (162, 1), (104, 1),
    ]

    private static let givenNames =
        "Ana Beto Carla Davi Elisa Fábio Gabi Hugo Inês João Karla Lucas Marta Nico Olga Pedro"
    private static let surnames =
        "Ejemplo Muestra Exemplo Amostra Modelo Prueba Ensaio Ficticio Inventado Supuesto Suposto Simulado Imaginario Hipotético Teste"
    private static let rooms = [
        "A101,Lecture hall 1,Sciences,60", "A102,Lecture hall 2,Sciences,40", "A201,Chemistry lab,Sciences,24",
        "B101,Seminar room,Humanities,30", "B102,Language lab,Humanities,24", "B201,Auditorium,Humanities,120",
        "LIB,Reading room,Library,50", "RU,Restaurant,Student centre,80",
    ]

    let today: UTCDay
    /// The mail address of the member whom a visitor signs in as. They are number 0, and take no class.
    let member: String

    static func enrolment(_ student: Int) -> String { "DEMO" + student.padded(to: 3) }

    /// In an order in which they can be imported.
    var all: [(kind: ImportKind, lines: [String])] {
        [
            (.people, people), (.rooms, ["code,name,building,capacity"] + Self.rooms), (.timetable, timetable),
            (
                .enrolments,
                ["person,course"] + Self.students.map { "\(Self.enrolment($0)),DEMO \(101 + course(of: $0))" }
            ),
            (
                .residences,
                ["person,residence"] + Self.students.prefix(90).map { "\(Self.enrolment($0)),Flat \(($0 + 2) / 3)" }
            ),
            (.stays, stays), (.encounters, encounters), (.results, results),
        ]
    }

    private var people: [String] {
        let (given, family) = (Self.givenNames.split(separator: " "), Self.surnames.split(separator: " "))
        let rows = Self.students.map { student in
            let name = "\(given[student % given.count]) \(family[student % family.count]) (demo)"
            return
                "\(Self.enrolment(student)),\(name),student\(student)@example.org,555 01\((student % 100).padded(to: 2))"
        }
        return ["id,name,mail,phone", "\(Self.enrolment(0)),Demo member,\(member),555 0100"] + rows
    }

    private var timetable: [String] {
        let rows = (0..<12).flatMap { course in
            let hour = 8 + course / 6 * 2
            return (course % 2 == 0 ? ["Mon", "Wed", "Fri"] : ["Tue", "Thu"]).map {
                "DEMO \(101 + course),\($0),\(hour):00,\(hour + 1):40,\(Self.rooms[course % 6].prefix { $0 != "," })"
            }
        }
        return ["course,weekday,start,end,room"] + rows
    }

    /// As on a real campus, few people scan.
    private var stays: [String] {
        let random = RandomSource(seed: 6)
        var rows = ["person,room,start,minutes"] + [1, 2, 5].map { "\(Self.enrolment(0)),LIB,\(day($0)) 20:00,75" }
        for age in 1...14 {
            for student in Self.students where random.fraction() < 0.1 {
                let (room, hour) = random.fraction() < 0.5 ? ("RU", 12) : ("LIB", 14)
                let start = "\(day(age)) \(hour + random.integer(in: 0...3)):\(random.integer(in: 10...59))"
                rows.append("\(Self.enrolment(student)),\(room),\(start),\(random.integer(in: 20...60))")
            }
        }
        return rows
    }

    /// Each case met the next, and the member met the second.
    private var encounters: [String] {
        let pairs = zip(Self.positives, Self.positives.dropFirst()).map { ($0.0, $1.0, $0.1 + 1) } + [(4, 0, 3)]
        return ["time,person_a,person_b,metres,minutes"]
            + pairs.map { "\(day($2)) 18:00,\(Self.enrolment($0)),\(Self.enrolment($1)),1,25" }
    }

    private var results: [String] {
        ["person,name,sample date,result", "DEMO999,Zoe Desconocida (demo),\(day(1)),positive"]
            + Self.positives.map { "\(Self.enrolment($0)),,\(day($1)),positive" }
            + (200...215).map { "\(Self.enrolment($0)),,\(day($0 % 7 + 1)),negative" }
    }

    private func course(of student: Int) -> Int { (student - 1) / 20 }

    private func day(_ age: Int) -> UTCDay { today.advanced(by: -age) }
}
