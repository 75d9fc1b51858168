import CercaBase
import CercaCommands
import FoundationEssentials

extension Doctor {
    /// The stores that there are to examine.
    struct Inventory {
        var present: [any Service.Type] = []
        var hasAccounts = true
        var findings: [Finding] = []
    }

    /// The services that should be there, if anything says so.
    func named(among types: [any Service.Type]) throws -> [any Service.Type]? {
        guard isWhole else { return types }
        return try invocation[Neighbours.option].map { names in types.filter { names.contains($0.name) } }
    }

    /// One service's doctor makes its store, as all its commands do. The doctor of them all makes none.
    func takeInventory(among types: [any Service.Type]) async throws -> Inventory {
        let expected = try named(among: types)
        var (found, missing): ([any Service.Type], [String]) = ([], [])
        for type in expected ?? types {
            if try await hasStore(type.name) { found.append(type) } else { missing.append(type.name) }
        }
        let (place, flag) = location.url == nil ? (location.dataFolder, "--data") : ("the database", "--database-url")
        let doubt = "if you expected data, check \(flag)"
        guard isWhole else {
            // A new store would keep the default that stands in for a refused setting.
            guard invocation.badSettings.isEmpty else { return Inventory(present: found, hasAccounts: !found.isEmpty) }
            let notes = missing.map {
                Finding.good("data", "\(place) had no \($0) store, so it gets an empty one; \(doubt)")
            }
            return Inventory(present: types, findings: notes)
        }
        var inventory = Inventory(present: found, hasAccounts: try await hasStore(AccountsService.name))
        if !found.isEmpty {
            inventory.findings = [.good("services", found.map { $0.name }.joined(separator: ", "))]
            guard expected != nil, !missing.isEmpty else { return inventory }
        }
        let absence: String
        if location.url == nil, !FileManager.default.isExecutableFile(atPath: place) {
            absence = File.exists(place) ? "this user cannot open the folder \(place)" : "there is no folder \(place)"
        } else {
            absence =
                "\(place) has no store "
                + (expected == nil ? "of any service" : "for \(missing.joined(separator: ", "))")
        }
        let isFresh = try expected == nil && invocation[Host.publicURL] == nil
        inventory.findings.append(
            Finding("data", isHealthy: isFresh, "\(absence); \(doubt), and otherwise start the service"))
        return inventory
    }
}
