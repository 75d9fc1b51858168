import CercaBase
import CercaTables

/// Daily counts by area and kind, gathered from rows in any order. Its size does not depend on how many rows came.
struct CaseTally {
    /// A day that no row has mentioned, which is how a repeated row is told from a first one that says zero.
    static let unreported = Int32.min
    /// Runs grow by this many days at a time.
    private static let block = 64
    private static let kindCount = CaseKind.allCases.count

    private struct Run {
        var first = 0
        var values: [Int32] = []
        /// The last day that had a cell for it, where that cell may have been empty.
        var lastAsked = Int.min
    }

    private var codes: [AreaCode] = []
    private var slots: [AreaCode: Int] = [:]
    /// Shortcuts from a cell as it is written to its slot.
    private var slotsByNumber = [Int32](repeating: -1, count: 100_000)
    private var slotsByText: [String: Int] = [:]
    private var runs: [Run] = []
    private var figureCount = 0
    var populations: [Int: Int] = [:]

    mutating func slot(number: Int) throws -> Int {
        guard slotsByNumber.indices.contains(number) else { return try slot(text: String(number)) }
        if slotsByNumber[number] < 0 { slotsByNumber[number] = Int32(try slot(AreaCode(number: number))) }
        return Int(slotsByNumber[number])
    }

    mutating func slot(text: String) throws -> Int {
        if let slot = slotsByText[text] { return slot }
        let slot = try slot(AreaCode(text))
        if slotsByText.count < 2 * MapLimits.areas { slotsByText[text] = slot }
        return slot
    }

    private mutating func slot(_ code: AreaCode) throws -> Int {
        if let slot = slots[code] { return slot }
        guard codes.count < MapLimits.areas else {
            throw Intake.Stop(reason: "there are more than the limit of \(MapLimits.areas.grouped) areas")
        }
        slots[code] = codes.count
        codes.append(code)
        runs += repeatElement(Run(), count: Self.kindCount)
        return codes.count - 1
    }

    /// What is held for that day, or `unreported`.
    func value(_ kind: CaseKind, slot: Int, day: UTCDay) -> Int32 {
        let run = slot * Self.kindCount + kind.index
        let offset = day.number - runs[run].first
        return runs[run].values.indices.contains(offset) ? runs[run].values[offset] : Self.unreported
    }

    mutating func add(_ count: Int, _ kind: CaseKind, slot: Int, day: UTCDay) throws {
        let run = slot * Self.kindCount + kind.index
        if !runs[run].values.indices.contains(day.number - runs[run].first) { try extend(run, to: day.number) }
        let offset = day.number - runs[run].first
        let held = runs[run].values[offset]
        let sum = (held == Self.unreported ? 0 : Int(held)) + count
        guard abs(sum) <= MapLimits.count else {
            throw Intake.Stop(reason: "an area passes the limit of \(MapLimits.count.grouped) cases in a day")
        }
        runs[run].values[offset] = Int32(sum)
    }

    mutating func noteBlank(_ kind: CaseKind, slot: Int, day: UTCDay) {
        let run = slot * Self.kindCount + kind.index
        runs[run].lastAsked = max(runs[run].lastAsked, day.number)
    }

    private mutating func extend(_ run: Int, to day: Int) throws {
        let start = day - day % Self.block
        if runs[run].values.isEmpty { runs[run].first = start }
        let before = max(runs[run].first - start, 0)
        let after = max(start + Self.block - runs[run].first - runs[run].values.count, 0)
        figureCount += before + after
        guard figureCount <= MapLimits.figures else {
            let limit = MapLimits.figures.grouped
            throw Intake.Stop(reason: "areas times days pass the limit of \(limit) figures; import a shorter period")
        }
        // A new array of the exact size, because one that grows in place doubles its memory.
        var values = [Int32](repeating: Self.unreported, count: before + runs[run].values.count + after)
        values.replaceSubrange(before..<values.count - after, with: runs[run].values)
        runs[run] = Run(first: runs[run].first - before, values: values, lastAsked: runs[run].lastAsked)
    }

    /// The first and last days that any row mentions for these kinds.
    func days(of kinds: [CaseKind]) throws(Failure) -> ClosedRange<UTCDay>? {
        var (first, last) = (Int.max, Int.min)
        for run in kinds.flatMap(runs(of:)) {
            guard let start = run.values.firstIndex(where: { $0 != Self.unreported }),
                let end = run.values.lastIndex(where: { $0 != Self.unreported })
            else { continue }
            (first, last) = (min(first, run.first + start), max(last, run.first + end))
        }
        guard first <= last else { return nil }
        let days = UTCDay(number: first)...UTCDay(number: last)
        guard days.count <= MapLimits.days else {
            throw Failure(
                "the dates run from \(days.lowerBound) to \(days.upperBound), past the limit of "
                    + "\(MapLimits.days.grouped) days; look for a mistyped year, or import a shorter period")
        }
        return days
    }

    /// Whether the numbers almost never fall from one report to the next, as new cases always do before long.
    func looksCumulative(_ kind: CaseKind) -> Bool {
        var (rises, falls) = (0, 0)
        for run in runs(of: kind) {
            let reports = run.values.filter { $0 != Self.unreported }
            for (earlier, later) in zip(reports, reports.dropFirst()) {
                if later > earlier { rises += 1 } else if later < earlier { falls += 1 }
            }
        }
        return rises >= 50 && falls * 20 <= rises
    }

    /// In the order of their codes. An area that no row mentions for this kind is left out, unless `includesSilent`.
    /// `runningSince` is the first day of a release of running totals.
    func series(of kind: CaseKind, runningSince: UTCDay? = nil, includesSilent: Bool = false) -> [CaseSet.Series] {
        let series = runs(of: kind).enumerated().compactMap { slot, run -> CaseSet.Series? in
            guard includesSilent || !run.values.isEmpty else { return nil }
            let atStart = runningSince.map { value(kind, slot: slot, day: $0) } ?? 0
            let opening = atStart == Self.unreported ? 0 : atStart
            var total = opening
            let values = run.values.map { value -> Int32 in
                guard value != Self.unreported else { return 0 }
                defer { total = runningSince == nil ? 0 : value }
                return value - total
            }
            let last = run.first + (run.values.lastIndex { $0 != Self.unreported } ?? 0)
            let counts = DailyCounts(
                first: run.first, values: values, opening: opening,
                lastKnown: run.lastAsked > last ? Int32(clamping: last) : .max)
            return CaseSet.Series(code: codes[slot], population: populations[slot], counts: counts)
        }
        return series.sorted { $0.code < $1.code }
    }

    private func runs(of kind: CaseKind) -> [Run] {
        codes.indices.map { runs[$0 * Self.kindCount + kind.index] }
    }
}
