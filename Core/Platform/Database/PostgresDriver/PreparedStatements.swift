import CercaStorage

/// The names under which one connection has had statements parsed and planned.
struct PreparedStatements {
    struct Shape: Hashable {
        let text: String
        let types: [UInt32]

        /// One that asks for `*` is left out, since it would fail once a newer replica's migration added a column.
        var isWorthPreparing: Bool {
            guard types.count <= 512 else { return false }
            let bytes = text.utf8
            let asksForAll = zip(bytes, bytes.dropFirst()).contains {
                $1 == UInt8(ascii: "*") && $0 != UInt8(ascii: "(")
            }
            let verbs = ["SELECT", "INSERT", "UPDATE", "DELETE", "WITH"]
            return !asksForAll && verbs.contains { bytes.starts(with: $0.utf8) }
        }
    }

    private static let limit = 128
    /// A plan made for a small table reads all of it, and would otherwise last while uploads or an import fill it.
    private static let planLifetime = Duration.seconds(1)

    private var names: [Shape: String] = [:]
    private var made = 0
    private var planned = ContinuousClock.now

    /// The statement's name, if it is prepared. `send` runs a command, and `prepare` prepares it under a name.
    mutating func name(
        of shape: Shape, send: (String) throws(DatabaseError) -> Void, prepare: (String) throws(DatabaseError) -> Void
    ) throws(DatabaseError) -> String? {
        if let name = names[shape] {
            if ContinuousClock.now - planned >= Self.planLifetime {
                try send("DISCARD PLANS")
                planned = .now
            }
            return name
        }
        guard shape.isWorthPreparing else { return nil }
        if names.count >= Self.limit {
            try send("DEALLOCATE ALL")
            names = [:]
        }
        made += 1
        try prepare("s\(made)")
        names[shape] = "s\(made)"
        return names[shape]
    }
}
