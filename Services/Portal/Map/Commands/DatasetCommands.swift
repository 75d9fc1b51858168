import CercaBase
import CercaCommands
import CercaServiceHost

enum DatasetCommands {
    static let list = Command("map-data", "List what the case map is drawn from.", options: StoreLocation.options) {
        invocation in
        let entries = try await CaseMap.open(invocation).store.entries()
        let rows = entries.map { [$0.name, "\($0.importedAt)", $0.isInvented ? "invented for the demo" : $0.source] }
        let table = TextTable.render([["DATASET", "IMPORTED", "FROM"]] + rows)
        try invocation.finish(
            ["datasets": entries], text: rows.isEmpty ? "Nothing yet; start with import-areas." : table)
    }

    static let clear = Command(
        "clear-map", "Remove the case map's areas, population or cases.", options: StoreLocation.options,
        operands: .oneOrMore("areas|population|cases")
    ) { invocation in
        let parts = try invocation.operands.map { word in
            guard let part = MapStore.Part(rawValue: word) else {
                throw UsageError("\(word.quoted) is not areas, population or cases")
            }
            return part
        }
        let store = try await CaseMap.open(invocation).store
        var removed = 0
        for part in parts { removed += try await store.remove(part) }
        try invocation.finish(["removed": removed], text: "Removed \(removed.counting("dataset")).")
    }
}
