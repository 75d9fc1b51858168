import CercaPages

extension Visit {
    /// The number that `:id` in the route matched.
    package var id: Int {
        get throws(Mistake) {
            guard let id = Int(parameter("id")) else { throw .notFound }
            return id
        }
    }
}
