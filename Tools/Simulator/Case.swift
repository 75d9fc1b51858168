import CercaBase
import CercaTables
import DP3T

/// Someone who tests positive.
package struct Case: Hashable, Sendable {
    private static let person = Column("person", aliases: ["name", "id", "persona", "pessoa", "nombre", "nome"])
    private static let time = Column("time", aliases: ["reported", "fecha y hora", "data e hora"], isRequired: false)
    private static let onset = Column("onset", aliases: ["inicio", "inicio de sintomas"], isRequired: false)

    package static let columns = [person, time, onset]

    package let person: Int
    /// When they report.
    package let time: Instant
    /// The first day on which they count as infectious.
    package let onset: UTCDay

    /// They report at the end unless told otherwise, and cover as many days as DP-3T warns of.
    private init(_ person: Int, time: Instant? = nil, onset: UTCDay? = nil, in trace: ContactTrace) {
        self.person = person
        self.time = time ?? trace.end
        self.onset = onset ?? self.time.day.advanced(by: -ExposureRules.warningDays)
    }

    /// At least one, unless the share is zero.
    package static func random(share: Double, in trace: ContactTrace, using random: RandomSource) -> [Case] {
        let count = share > 0 ? max(Int((Double(trace.people.count) * share).rounded()), 1) : 0
        return random.shuffled(trace.people.indices).prefix(count).map { Case($0, in: trace) }
    }

    /// From a list such as `ana,luis@2026-03-01T12:00:00Z`.
    package static func named(_ list: String, in trace: ContactTrace) throws -> [Case] {
        let cases = try list.split(separator: ",").map(\.trimmed).map { entry in
            if let person = trace.people.firstIndex(of: entry) { return Case(person, in: trace) }
            guard let at = entry.lastIndex(of: "@"), let person = trace.people.firstIndex(of: String(entry[..<at]))
            else {
                throw Failure(
                    "--report: \(entry.quoted) is neither a file nor a person in the trace; write a share as 20%")
            }
            guard let time = Instant(iso8601: entry[at...].dropFirst()) else {
                throw Failure("--report: write the time in \(entry.quoted) as 2026-03-01T12:00:00Z")
            }
            return Case(person, time: time, in: trace)
        }
        guard !cases.isEmpty else { throw Failure("--report: the list names nobody") }
        return try checked(cases, in: trace)
    }

    package static func listed(in table: TableReader, for trace: ContactTrace) throws -> [Case] {
        var cases: [Case] = []
        while cases.count <= trace.people.count, let row = try table.next() {
            guard let number = trace.people.firstIndex(of: try row.identifier(person)) else {
                throw row.failure(in: person, "is not in the trace")
            }
            cases.append(try Case(number, time: row.optionalInstant(time), onset: row.optionalDay(onset), in: trace))
        }
        return try checked(cases, in: trace)
    }

    private static func checked(_ cases: [Case], in trace: ContactTrace) throws -> [Case] {
        var seen: Set<Int> = []
        for entry in cases {
            let name = trace.people[entry.person].quoted
            guard seen.insert(entry.person).inserted else { throw Failure("--report: \(name) is listed twice") }
            guard (trace.start...trace.end + .days(30)).contains(entry.time) else {
                throw Failure("--report: \(name) must report from \(trace.start) until 30 days after \(trace.end)")
            }
            guard (0...28).contains(entry.onset.distance(to: entry.time.day)) else {
                throw Failure("--report: the onset of \(name) must be in the 28 days up to their report")
            }
        }
        return cases
    }
}
