import CercaBase
import CercaCampusAPI
import CercaCommands
import CercaLocalTime
import CercaServiceHost
import CercaStorage

extension Tracer {
    /// How many pairs of people have encounters that meet the rule, whether or not either is a case.
    package func closePairs(by rule: ContactRule) async throws -> Int {
        try await campus.database.read { transaction in
            let records = Records(transaction: transaction, time: campus.time)
            return try transaction.values("SELECT DISTINCT first_id FROM encounters", as: Int.self).reduce(0) {
                count, person in
                let met = try records.encounters(
                    of: person, as: "first_id", with: "second_id", within: rule.metres, touching: nil)
                let timelines = Dictionary(grouping: met, by: \.person).values.map { Timeline($0.map(\.span)) }
                return count + timelines.count { $0.time(meeting: rule, in: campus.time) != nil }
            }
        }
    }
}

enum ClosePairsCommand {
    private static let within = Option(required: "within", .number(0...1000, name: "METRES"), "This distance or less.")
    private static let minutes = Option(
        required: "minutes", .integer(0...100_000), "This long or longer. 0 is any meeting.")
    private static let counting = Option(
        "counting", .choice, default: ContactRule.Counting.any24Hours,
        "How minutes add up: in all, in any 24 hours, in one calendar day, or unbroken.")

    static let command = Command(
        "close-pairs", "Count the pairs of people whom a rule would make contacts.",
        details: "It reads encounters, not stays or timetables. One with no distance counts, as it does in tracing.",
        options: [within.spec, minutes.spec, counting.spec, LocalTime.option.spec] + StoreLocation.options
    ) { invocation in
        let rule = try ContactRule(
            metres: invocation[within], minutes: invocation[minutes], counting: invocation[counting])
        let pairs = try await Tracer(CampusService.open(invocation).campus).closePairs(by: rule)
        try invocation.finish(["pairs": pairs], text: pairs.counting("pair"))
    }
}
