import CercaBase
import CercaPortal

/// An invented island with an invented epidemic, brought to the case map as files, like any other data.
package enum SampleMap {
    /// False, and no change, if the map has any real data. Otherwise its epidemic runs up to yesterday.
    @discardableResult
    package static func add(to map: CaseMap, today: UTCDay) async throws -> Bool {
        let folder = try TemporaryFolder()
        defer { withExtendedLifetime(folder) {} }
        let island = SampleIsland()
        let files: [(MapStore.Part, String, String)] = [
            (.areas, "invented-districts.geojson", island.geoJSON),
            (.population, "invented-population.csv", island.populationTable),
            (.cases, "invented-cases.csv", SampleEpidemic(island.districts).table(through: today.advanced(by: -1))),
        ]
        let requests = try files.map { part, name, text in
            try File.write(Array(text.utf8), to: folder.path(name))
            return ImportRequest(part, paths: [folder.path(name)])
        }
        return try await map.addInvented(requests)
    }
}
