import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaLocalTime
import CercaStorage

/// A small random campus, and a tracer for it that looks at each five minutes in turn.
struct InventedCampus: Sendable {
    struct Stay { let person: Int, room: Int, steps: Range<Int> }
    struct Meeting { let first: Int, second: Int, steps: Range<Int>, metres: Double? }
    struct Lesson { let course: String, room: Int?, weekday: Int, starts: Int, ends: Int, days: ClosedRange<Int> }
    struct Belonging { let person: Int, name: String, days: ClosedRange<Int> }

    static let people = 1...7
    static let steps = 0..<4 * 288

    /// A Friday, two days before Madrid's clocks went back.
    let origin = Instant(seconds: 1_729_814_400)
    let time: LocalTime
    var stays: [Stay] = []
    var meetings: [Meeting] = []
    var lessons: [Lesson] = []
    var enrolments: [Belonging] = []
    var residences: [Belonging] = []
    /// The local day, counted from the origin, and the minute of that day, at each step.
    private let clocks: [(day: Int, minute: Int)]

    init(_ random: RandomSource, time: LocalTime) {
        self.time = time
        clocks = Self.steps.map { [origin] step in
            let instant = origin + .minutes(5 * step)
            return (origin.day.distance(to: time.day(of: instant)), Int(time.timeOfDay(at: instant).wholeSeconds / 60))
        }
        func span(_ longest: Int) -> Range<Int> {
            let start = random.integer(in: 0...Self.steps.count - 2)
            return start..<min(start + random.integer(in: 1...longest), Self.steps.count)
        }
        func days() -> ClosedRange<Int> { random.integer(in: -2...2)...random.integer(in: 2...6) }
        for person in Self.people {
            let starts = Dictionary(
                (0..<6).map { _ in span(random.fraction() < 0.2 ? 288 : 30) }.map { ($0.lowerBound, $0) }
            ) { $1 }
            stays += starts.sorted { $0.key < $1.key }.map {
                Stay(person: person, room: random.integer(in: 1...3), steps: $1)
            }
            for name in ["A", "B", "C"] where random.fraction() < 0.3 {
                enrolments.append(Belonging(person: person, name: name, days: days()))
            }
            if random.fraction() < 0.3 { residences.append(Belonging(person: person, name: "Home", days: days())) }
        }
        for _ in 0..<80 {
            let first = random.integer(in: 1...3)
            let metres = random.fraction() < 0.2 ? nil : Double(random.integer(in: 0...4))
            meetings.append(
                Meeting(first: first, second: random.integer(in: first + 1...7), steps: span(4), metres: metres))
        }
        for course in ["A", "A", "B", "C"] {
            // No class starts or ends in the hour that comes twice, but some run through it.
            let starts = random.integer(in: 8...23) * 60
            let ends = starts >= 22 * 60 ? 4 * 60 : starts + random.integer(in: 1...8) * 5
            let room = random.fraction() < 0.3 ? nil : random.integer(in: 1...3)
            lessons.append(
                Lesson(
                    course: course, room: room, weekday: random.integer(in: 5...7), starts: starts, ends: ends,
                    days: days()))
        }
    }

    func instant(_ step: Int) -> Instant { origin + .minutes(5 * step) }

    func instants(_ steps: Range<Int>) -> Range<Instant> { instant(steps.lowerBound)..<instant(steps.upperBound) }

    /// Replaces what the store holds, in which people 1 to 7 and rooms 1 to 3 exist.
    func write(in transaction: Transaction) throws {
        func bounds(_ days: ClosedRange<Int>) -> SQL {
            let first = days.lowerBound == -2 ? nil : origin.day.advanced(by: days.lowerBound)
            return "\(first), \(days.upperBound == 6 ? nil : origin.day.advanced(by: days.upperBound)), 0"
        }
        func times(_ steps: Range<Int>) -> SQL { "\(instant(steps.lowerBound)), \(instant(steps.upperBound))" }
        let tables: [(name: String, columns: SQL, rows: [SQL])] = [
            (
                "stays", "person_id, room_id, started_at, ended_at, is_estimated, ending, source, kept_from",
                stays.map { "(\($0.person), \($0.room), \(times($0.steps)), FALSE, 'given', 'import', 0)" }
            ),
            (
                "encounters", "first_id, second_id, started_at, ended_at, metres, source, kept_from",
                meetings.map { "(\($0.first), \($0.second), \(times($0.steps)), \($0.metres), 'import', 0)" }
            ),
            (
                "lessons", "course, room_id, weekday, starts, ends, first_day, last_day, kept_from",
                lessons.map {
                    "(\($0.course), \($0.room), \($0.weekday), \($0.starts), \($0.ends), \(bounds($0.days)))"
                }
            ),
            (
                "enrolments", "person_id, course, first_day, last_day, kept_from",
                enrolments.map { "(\($0.person), \($0.name), \(bounds($0.days)))" }
            ),
            (
                "residences", "person_id, residence, first_day, last_day, kept_from",
                residences.map { "(\($0.person), \($0.name), \(bounds($0.days)))" }
            ),
        ]
        for (name, columns, rows) in tables {
            try transaction.execute("DELETE FROM \(table: name)")
            if !rows.isEmpty { try transaction.execute("INSERT INTO \(table: name) (\(columns)) VALUES \(list: rows)") }
        }
    }

    /// Each contact of person 1, with the step after their last exposure and the minutes that count.
    func contacts(by rule: ContactRule, infectious: Range<Int>, atHome: Range<Int>, now: Int) -> [Int: [Int]] {
        let own = Self.steps.map { step in
            infectious.contains(step) ? places(of: 1, at: step, by: rule, skipsClass: atHome.contains(step)) : []
        }
        var found: [Int: [Int]] = [:]
        for other in Self.people.dropFirst() {
            let met = meetings.filter { $0.first == 1 && $0.second == other && $0.metres ?? 0 <= rule.metres }
            let near = Self.steps.map { step in
                let risky = own[max(step - rule.lingerMinutes / 5, 0)...step].joined()
                let sharesPlace =
                    !risky.isEmpty && places(of: other, at: step, by: rule).contains(where: risky.contains)
                return step < now
                    && (sharesPlace || infectious.contains(step) && met.contains { $0.steps.contains(step) })
            }
            let homes = residences.filter { $0.person == 1 || $0.person == other }
            var together = infectious.filter { step in homes.count { $0.days.contains(clocks[step].day) } == 2 }
            if !rule.countsHousemates || together.first ?? now >= now { together = [] }
            let minutes = 5 * count(near, by: rule.counting)
            let isEnough = minutes > 0 && minutes >= rule.minutes
            guard isEnough || !together.isEmpty else { continue }
            found[other] = [max(near.lastIndex(of: true) ?? 0, together.last ?? 0) + 1, isEnough ? minutes : 0]
        }
        return found
    }

    private func places(of person: Int, at step: Int, by rule: ContactRule, skipsClass: Bool = false) -> [String] {
        let rooms = stays.filter { rule.countsRooms && $0.person == person && $0.steps.contains(step) }.map {
            "\($0.room)"
        }
        guard rule.countsClasses, !skipsClass else { return rooms }
        let (today, minute) = clocks[step]
        let attended = lessons.filter { lesson in
            let isLate = lesson.ends < lesson.starts
            let day = isLate && minute < lesson.ends ? today - 1 : today
            let isOn =
                isLate
                ? minute >= lesson.starts || minute < lesson.ends : (lesson.starts..<lesson.ends).contains(minute)
            return isOn && (day + 11) % 7 + 1 == lesson.weekday && lesson.days.contains(day)
                && enrolments.contains { $0.person == person && $0.name == lesson.course && $0.days.contains(day) }
        }
        return rooms + attended.map { $0.room.map(String.init) ?? $0.course }
    }

    private func count(_ near: [Bool], by counting: ContactRule.Counting) -> Int {
        let steps = Self.steps.filter { near[$0] }
        let counts =
            switch counting {
            case .inAll: [steps.count]
            case .any24Hours: steps.map { first in steps.count { (first..<first + 288).contains($0) } }
            case .calendarDay: Dictionary(grouping: steps) { clocks[$0].day }.values.map(\.count)
            case .unbroken: near.split(separator: false).map(\.count)
            }
        return counts.max() ?? 0
    }
}
