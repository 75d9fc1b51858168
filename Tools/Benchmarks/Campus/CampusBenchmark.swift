import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaCommands
import CercaServiceHost
import CercaStorage

enum CampusBenchmark {
    private struct Tracing: Encodable {
        let people: Int
        let stays: Int
        let contactsPerCase: Int
        let milliseconds: Double

        var cells: [String] { [people.grouped, stays.grouped, contactsPerCase.grouped, milliseconds.rounded] }
    }

    private struct Output: Encodable {
        let tenth: Tracing
        let whole: Tracing
        let ratio: Double
        let classChange: ClassChange

        var text: String {
            let table = TextTable.render(
                [["People", "Stays", "Contacts a case", "ms a case"], tenth.cells, whole.cells], labelColumns: 0)
            return
                "\(table)\n\nWith ten times the people, tracing a case costs \(ratio.rounded) times as much.\n\(classChange.text)"
        }
    }

    private static let people = Option(
        "people", .integer(1000...500_000), default: 50_000, "How many, rounded down to 500.")
    private static let stays = Option("stays-each", .integer(1...300), default: 60, "How many stays each person has.")
    private static let cases = Option("cases", .integer(1...100), default: 41, "Report the median of this many cases.")
    private static let checkIns = Option(
        "check-ins", .integer(1...9000), default: 5000, "How many people check in at once.")
    private static let databaseURL = Option(
        "database-url", .text("URL"), "An empty PostgreSQL database. Default: SQLite.")

    static let command = Command(
        "campus", "Trace cases on a generated campus and on a tenth of it, then check a crowd in.",
        details: """
            Each case is opened as an officer would, and timed by the clock until it is committed with its contacts. The \
            check-ins go to cerca-campus serve, each on its own connection and all at once. It fails unless all are stored.
            """,
        options: [people.spec, stays.spec, cases.spec, checkIns.spec, databaseURL.spec]
    ) { invocation in
        let folder = try TemporaryFolder()
        defer { withExtendedLifetime(folder) {} }
        let flags = try ["--data", folder.path] + (invocation[databaseURL].map { ["--database-url", $0] } ?? [])
        let campus = try await CampusService.open(Invocation(flags, taking: Host.options + CampusService.options))
            .campus
        guard
            try await campus.database.read({
                try $0.rows("SELECT 1 FROM people UNION ALL SELECT 1 FROM rooms LIMIT 1").isEmpty
            })
        else {
            throw Failure("that database already holds a campus; give an empty one")
        }
        let whole = try Population(people: invocation[people] / 500 * 500, staysEach: invocation[stays])
        guard try invocation[checkIns] <= whole.people else { throw Failure("--check-ins must be at most --people") }
        var figures: [Tracing] = []
        for population in [Population(people: whole.people / 10, staysEach: whole.staysEach), whole] {
            invocation.note(
                "Writing \(population.people.grouped) people and \((population.people * population.staysEach).grouped) stays"
            )
            try await Population.clear(campus)
            try await population.write(to: campus)
            figures.append(try await trace(invocation[cases], of: population, on: campus))
        }
        invocation.note("Signing \(try invocation[checkIns].grouped) people in")
        let crowd = try await ClassChange(of: invocation[checkIns], on: campus, flags: flags)
        let ratio = figures[1].milliseconds / figures[0].milliseconds
        let output = Output(tenth: figures[0], whole: figures[1], ratio: ratio, classChange: crowd)
        try invocation.finish(output, text: output.text)
    }

    private static func trace(_ count: Int, of population: Population, on campus: Campus) async throws -> Tracing {
        var times: [Double] = []
        let details = CaseDetails(.confirmed, onset: campus.today.advanced(by: -8))
        for person in RandomSource(seed: 2).shuffled(1...population.people).prefix(count) {
            let stopwatch = Stopwatch()
            _ = try await campus.database.write {
                try Cases(campus).add(details, for: person, by: .operatorShell, in: $0)
            }
            times.append(stopwatch.wallSeconds * 1000)
        }
        return try await campus.database.read { [times] in
            try Tracing(
                people: population.people, stays: $0.value("SELECT count(*) FROM stays"),
                contactsPerCase: $0.value("SELECT count(*) FROM findings") / count,
                milliseconds: times.sorted()[count / 2])
        }
    }
}
