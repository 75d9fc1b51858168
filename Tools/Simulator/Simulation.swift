import ExposureKit

/// A contact trace, who falls ill in it, and the conditions under which it is replayed.
package struct Simulation: Sendable {
    package var adoption = 1.0
    package var `protocol` = ExposureProtocol.dp3t
    package var rules = ExposureRules()
    /// For GAEN. Without one, it is made to resemble `rules`.
    package var risk: RiskConfiguration?
    package var radio = Radio()
    package var truth = Truth()
    let trace: ContactTrace
    let cases: [Int: Case]
    let random: RandomSource

    package init(_ trace: ContactTrace, cases: [Case], random: RandomSource) {
        self.trace = trace
        self.cases = Dictionary(cases.map { ($0.person, $0) }) { first, _ in first }
        self.random = random
    }

    /// Cases are never counted as exposed or as warned.
    package func run(sweeping: Bool = false, progress: (Double) -> Void = { _ in }) async throws -> Outcome {
        let share = Int((Double(trace.people.count) * adoption).rounded())
        let adopters = random.shuffled(trace.people.indices).prefix(share)
        var replay = try await Replay(self, adopters: Array(adopters), keepsEvidence: sweeping)
        try await replay.play(progress: progress)

        let exposed = truth.exposed(in: trace, to: cases)
        let others = trace.people.count - cases.count
        let score = { Score(warned: $0, exposed: exposed, among: others) }
        let judges = try await replay.evidence.judges(for: self.protocol)
        return Outcome(
            people: trace.people.count, adopters: adopters.count, positive: cases.count, handshakes: replay.handshakes,
            reportedPeople: names(replay.reported), warnedPeople: names(replay.warned), exposedPeople: names(exposed),
            score: score(replay.warned),
            sweep: sweeping ? try SweepPoint.sweep(around: rules, judges: judges, score: score) : nil)
    }

    private func names(_ people: Set<Int>) -> [String] {
        people.sorted().map { trace.people[$0] }
    }
}
