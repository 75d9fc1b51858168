import CercaAccounts
import CercaPages

extension Visit {
    /// The number that `:trip` in the route matched.
    var trip: Int {
        get throws(Mistake) {
            guard let trip = Int(parameter("trip")) else { throw .notFound }
            return trip
        }
    }

    /// The member that the query names, if it names one.
    var queriedMember: Int? {
        get throws(Mistake) {
            guard let text = query["member"] else { return nil }
            guard let id = Int(text) else { throw .notFound }
            return id
        }
    }

    var wantsFlagged: Bool { query["flagged"] == "true" }
}
