import CercaBackup
import CercaBase
import CercaCommands

/// `backup`, `restore` and `migrate-store`, for some services and the accounts that they share.
package struct BackupCommands: Sendable {
    static let stores = Option(
        "stores", .text("LIST"), "Only these, such as exposure,accounts. Default: all that are there.")

    /// The accounts come last, so that every account that a service's snapshot refers to has been made by then.
    let types: [any Service.Type]
    let clock: any WallClock

    package init(for services: [any Service.Type], clock: any WallClock = SystemClock()) {
        types = services + [AccountsService.self]
        self.clock = clock
    }

    package var all: [Command] { [backup, restore, migrateStore] }

    /// The stores that `--stores` names, which must all be among `present`, or else all of ours that are.
    func chosen(by invocation: Invocation, among present: [String], in place: String) throws -> [any Service.Type] {
        let known = types.map { $0.name }
        let named = try invocation[Self.stores]?.split(separator: ",").map { $0.trimmed.lowercased() }
        for name in named ?? [] {
            guard known.contains(name) else {
                throw Failure("--stores: \(name.quoted) is not one of \(known.joined(separator: ", "))")
            }
            guard present.contains(name) else { throw Failure("--stores: \(place) has no store of \(name)") }
        }
        let chosen = types.filter { (named ?? present).contains($0.name) }
        guard !chosen.isEmpty else { throw Failure("\(place) has no store of \(known.joined(separator: ", "))") }
        return chosen
    }

    static func table(of stores: [StoreSummary]) -> String {
        TextTable.render(stores.map { ["  " + $0.name, $0.rows.counting("row")] }, labelColumns: 1)
    }
}

extension StoreLocation {
    var place: any StorePlace { url.map(PostgresPlace.init) ?? SQLitePlace(folder: dataFolder) }
}

extension StorePlace {
    /// It waits a little, since PostgreSQL takes a moment to notice that a service has stopped.
    func requireIdle(_ names: [String], within patience: Duration = .seconds(2)) async throws {
        let deadline = ContinuousClock.now + patience
        for name in names {
            while try await isInUse(name) {
                guard ContinuousClock.now < deadline else {
                    throw Failure("\(describe(name)) is in use; first stop every service that has it open")
                }
                try await Task.sleep(for: .milliseconds(50))
            }
        }
    }

    func requireEmpty(_ names: [String], advice: String = "give --replace to delete what it holds") async throws {
        for name in names {
            do {
                if try await existing(name) == nil { continue }
            } catch {
                throw Failure("\(describe(name)) cannot be read (\(error)); \(advice)")
            }
            throw Failure("\(describe(name)) is not empty; \(advice)")
        }
    }

    /// No draft outlasts `body`.
    func withDrafts<Value>(of names: [String], _ body: () async throws -> Value) async throws -> Value {
        let result: Result<Value, any Error>
        do {
            result = .success(try await body())
        } catch {
            result = .failure(error)
        }
        for name in names { try? await discardDraft(of: name) }
        return try result.get()
    }
}
