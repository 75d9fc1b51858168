import CercaBase

/// What counts as a real exposure, judged from the trace's own distances.
package struct Truth: Sendable {
    package let metres: Double
    package let duration: Duration

    package init(metres: Double = 2, duration: Duration = .minutes(15)) {
        self.metres = metres
        self.duration = duration
    }

    /// Those who are not cases and, within one UTC day, spent long enough near cases, between their onsets and their
    /// reports. Time with different cases adds up, as it does in the protocol.
    func exposed(in trace: ContactTrace, to cases: [Int: Case]) -> Set<Int> {
        var countedUntil: [[Int]: Instant] = [:]
        var totals: [Int: [UTCDay: Duration]] = [:]
        for meeting in trace.meetings where meeting.metres <= metres {
            for (person, other) in [(meeting.first, meeting.second), (meeting.second, meeting.first)] {
                guard cases[person] == nil, let source = cases[other] else { continue }
                // Rows for one pair may overlap, and a minute counts once.
                var time = max(meeting.start, countedUntil[[person, other]] ?? source.onset.start)
                let end = min(meeting.end, source.time)
                while time < end {
                    let stop = min(end, time.day.next.start)
                    totals[person, default: [:]][time.day, default: .zero] += stop - time
                    time = stop
                    countedUntil[[person, other]] = stop
                }
            }
        }
        return Set(totals.filter { $0.value.values.contains { $0 >= duration } }.keys)
    }
}
