import CercaBase
import CercaCommands
import CercaExposure
import CercaSimulator
import CercaTableFlags
import CercaText

enum SimulateCommand {
    private static let trace = Option(
        required: "trace", .text("TABLE"), "Columns: time, person_a, person_b, metres and, optionally, minutes (5).")
    private static let seed = Option("seed", .integer(0...Int.max), default: 1, "The same seed gives the same result.")
    private static let report = Option(
        "report", .text("WHO"), default: "5%",
        """
        Who tests positive, and when: a share, chosen at random; names, as in a,b@2026-03-01T12:00:00Z; or a table \
        with the columns person and, optionally, time and onset. Without a time they report at the end.
        """)
    private static let adoption = Option("adoption", .share, default: 1, "The share of people who have the app.")
    private static let model = Option(
        "rssi-model", .text("TABLE"),
        """
        Measured signals, with the columns rssi_dbm, distance_ft or distance_m and, optionally, count and placement. \
        Default: attenuation = 72 + 20 log10(metres / 2) dB, rounded up.
        """)
    private static let noise = Option(
        "noise", .number(0...50, name: "DB"), default: 0, "The standard deviation of noise added to each reading.")
    private static let power = Option(
        "tx-power", .integer(-40...20, name: "DBM"), default: 12, "The transmit power that devices state.")
    private static let within = Option(
        "within", .number(0...1000, name: "METRES"), default: 2, "The distance that truly counts as near.")
    private static let minutes = Option(
        "minutes", .integer(1...1440), default: 15, "The minutes near cases, in one UTC day, that truly count.")
    private static let sweep = Option(switch: "sweep", "Also show sensitivity and false alarms for other thresholds.")
    private static let plot = Option("plot", .text("FILE"), "Sweep, and draw the plot here. Default: sweep.svg.")

    static let command = Command(
        "simulate", "Replay a contact trace through real devices and a real service.",
        details: "It compares who is warned with who was truly near a case, so that you can choose thresholds.",
        options: [
            trace.spec, report.spec, adoption.spec, seed.spec, model.spec, noise.spec, power.spec, sweep.spec,
            plot.spec, within.spec, minutes.spec, protocolFlag.spec, riskFlag.spec,
        ] + RuleFlags.options + TableFlags.options
    ) { invocation in
        let simulation = try simulation(for: invocation)
        let progress = ProgressLine()
        let outcome = try await simulation.run(sweeping: invocation[sweep] || invocation[plot] != nil) {
            progress.show("Replaying", fraction: $0)
        }
        progress.clear()
        try invocation.finish(outcome, text: outcome.text)
        if let chart = outcome.chart {
            let path = try invocation[plot] ?? "sweep.svg"
            try File.write(Array(chart.utf8), to: path)
            invocation.note("The plot is in \(path.printable).")
        }
    }

    private static func simulation(for invocation: Invocation) throws -> Simulation {
        let contacts = try TableFlags.read(
            invocation[trace], columns: ContactTrace.columns, for: invocation, with: ContactTrace.init)
        let spellings = Dictionary(grouping: contacts.people) { $0.folded.filter { $0.isLetter || $0.isNumber } }
        if let alike = spellings.values.filter({ $0.count > 1 }).min(by: { $0[0] < $1[0] }) {
            invocation.note("warning: \(alike[0].quoted) and \(alike[1].quoted) are taken for different people.")
        }
        let random = RandomSource(seed: UInt64(try invocation[seed]))
        var simulation = Simulation(contacts, cases: try cases(in: contacts, invocation, random), random: random)
        simulation.protocol = try invocation[protocolFlag]
        simulation.risk = try invocation[riskFlag]
        simulation.adoption = try invocation[adoption]
        simulation.rules = try RuleFlags.rules(for: invocation)
        simulation.truth = try Truth(metres: invocation[within], duration: .minutes(invocation[minutes]))
        simulation.radio.transmitPower = Int8(clamping: try invocation[power])
        simulation.radio.noise = try invocation[noise]
        simulation.radio.measurements = try invocation[model].map {
            try TableFlags.read($0, columns: MeasuredSignals.columns, for: invocation, with: MeasuredSignals.init)
        }
        return simulation
    }

    private static func cases(in trace: ContactTrace, _ invocation: Invocation, _ random: RandomSource) throws -> [Case]
    {
        let who = try invocation[report]
        if who.hasSuffix("%") {
            guard let share = fraction(who) else { throw Failure("--report: a share must be from 0% to 100%") }
            return Case.random(share: share, in: trace, using: random)
        }
        guard File.exists(who) else { return try Case.named(who, in: trace) }
        return try TableFlags.read(who, columns: Case.columns, for: invocation) { try Case.listed(in: $0, for: trace) }
    }
}

/// Reads `0.6` or `60%`.
private func fraction(_ text: String) -> Double? {
    let value = text.hasSuffix("%") ? Double(text.dropLast()).map { $0 / 100 } : Double(text)
    return value.flatMap { (0...1).contains($0) ? $0 : nil }
}

extension ValueKind<Double> {
    fileprivate static let share = ValueKind(
        "SHARE", rule: "from 0 to 1, or a percentage such as 60%", show: { "\(Int($0 * 100))%" }, parse: fraction)
}
