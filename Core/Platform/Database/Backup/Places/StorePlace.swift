import CercaStorage

/// Where whole stores are kept. A store is replaced by making a draft beside it, which then takes its place.
package protocol StorePlace: Sendable {
    /// Nil if the store has no tables. It is neither made nor migrated.
    func existing(_ name: String) async throws -> Database?

    /// Whether any process has the store open.
    func isInUse(_ name: String) async throws -> Bool

    /// An empty store that no service looks at.
    func newDraft(of name: String) async throws -> Database

    func promoteDrafts(of names: [String]) async throws

    func discardDraft(of name: String) async throws

    /// Never a URL, which may hold a password.
    func describe(_ name: String) -> String
}
