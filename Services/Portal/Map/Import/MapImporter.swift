import CercaBase

/// The one way in for the map's data, whether it comes by command, upload, download or the demonstration.
package struct MapImporter: Sendable {
    let store: MapStore
    let clock: any WallClock

    /// Reads every file before it writes anything, and then writes in one transaction.
    package func run(_ request: ImportRequest) async throws -> ImportReport {
        guard (1...MapLimits.files).contains(request.paths.count) else {
            throw Failure("an import takes from 1 to \(MapLimits.files) files")
        }
        let (held, entries) = try await store.load(request.refusesOlder ? [.areas, .cases] : [.areas])
        let outlines = entries.allSatisfy { $0.isInvented == request.isInvented } ? held.outlines : [:]
        let now = clock.now
        let outcome = await onOwnThread { Result { try Self.read(request, outlines: outlines, today: now.day) } }
        var (change, report) = try outcome.get().get()
        change.isInvented = request.isInvented
        let real = entries.filter { $0.isInvented == request.isInvented }
        if !real.isEmpty, let shown = held.cases.map(\.lastDay).max(), let last = report.lastDay, last < shown {
            throw Failure("the publisher's newest file ends on \(last), so the map keeps its figures to \(shown)")
        }
        if !change.replacesAllCases { report.describeOtherLevels(of: change.datasets.cases, among: real) }
        if !request.isDryRun { report.changed = try await store.apply(change, at: now) }
        return report
    }

    private static func read(
        _ request: ImportRequest, outlines: [AreaLevel: AreaSet], today: UTCDay
    ) throws -> (MapStore.Change, ImportReport) {
        var report = ImportReport()
        var change = MapStore.Change(datasets: Datasets(), source: request.source)
        let gazetteer = Gazetteer(outlines)
        switch request.part {
        case .areas:
            let file = try AreaFile(request, on: gazetteer, report: &report)
            let set = file.set
            change.datasets.outlines[file.level] = set
            // Until now nothing showed that the areas imported before were the larger ones.
            if file.level == .municipality, outlines[.state] == nil, gazetteer.holdsParents(of: set) {
                change.datasets.outlines[.state] = outlines[.municipality]
                report.notes.append("The areas imported before are their parents, and stay as the states.")
            }
            let result = Gazetteer(outlines.merging(change.datasets.outlines) { $1 })
            (report.states, report.municipalities) = (result[.state].count, result[.municipality].count)
        case .population:
            let set = try PopulationTable.read(request, into: &report)
            change.datasets.population = set
            report.describe(set, on: gazetteer)
        case .cases:
            let sets = try CaseRelease(request, on: gazetteer, today: today, report: &report).sets
            change.datasets.cases = sets
            change.replacesAllCases = sets.contains(where: \.isFromRecords)
            report.describe(sets, on: gazetteer)
        }
        return (change, report)
    }
}

extension ImportReport {
    fileprivate mutating func describeOtherLevels(of sets: [CaseSet], among entries: [MapStore.Entry]) {
        let staying = entries.filter { entry in
            sets.contains { entry.name.hasPrefix("cases.\($0.kind).") } && !sets.contains { entry.name == $0.name }
        }
        for source in Set(staying.map(\.source)).sorted() {
            notes.append(
                "\(source.printable) still counts the other level; clear-map cases removes it, with all cases.")
        }
    }

    fileprivate mutating func describe(_ set: PopulationSet, on gazetteer: Gazetteer) {
        guard let level = gazetteer.levels.last else {
            population = set.people.values.reduce(0, +)
            return
        }
        let found = Populations(set.people, on: gazetteer)[level]
        population = found.values.reduce(0, +)
        let missing = gazetteer[level].indices.filter { found[$0] == nil }.map { gazetteer[level][$0].id }
        guard !missing.isEmpty else { return }
        notes.append(
            "\(missing.count.grouped) of the map's \(level.plural) have no row, and so no rate: \(missing.sample).")
    }

    fileprivate mutating func describe(_ sets: [CaseSet], on gazetteer: Gazetteer) {
        (firstDay, lastDay) = (sets.map(\.firstDay).min(), sets.map(\.lastDay).max())
        // A file of states and one of municipalities count the same people, so the finer one speaks for both.
        let finest = sets.sorted { $0.level == .state && $1.level != .state }
        for set in finest { self[set.kind] = set.series.reduce(0) { $0 + $1.counts.total } }
        (confirmed, unassigned) = (confirmed ?? 0, 0)
        guard let set = finest.last(where: { $0.kind == .confirmed }) ?? finest.last else { return }
        var strays = set.series.filter { set.isMexican && Mexico.meansUnknown($0.code) }
        if gazetteer.levels.isEmpty {
            notes.append("The map has no areas yet, so codes were not checked against them; import-areas adds them.")
        } else {
            strays = Distribution(set, on: gazetteer).strays
        }
        strays = strays.filter { $0.counts.total != 0 }.sorted { $0.counts.total > $1.counts.total }
        if set.kind == .confirmed { unassigned = strays.reduce(0) { $0 + $1.counts.total } }
        guard !strays.isEmpty else { return }
        let codes = strays.map { set.isMexican ? $0.code.number?.padded(to: 5) ?? $0.code.rawValue : $0.code.rawValue }
        notes.append("Not on the map, and kept in the totals as unassigned: \(codes.sample).")
    }
}

extension [String] {
    fileprivate var sample: String {
        prefix(8).map(\.quoted).joined(separator: ", ") + (count > 8 ? " and \((count - 8).grouped) more" : "")
    }
}
