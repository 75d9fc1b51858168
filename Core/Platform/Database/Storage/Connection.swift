/// What a driver provides. Calls block, and a connection is used by one thread at a time.
package protocol Connection: AnyObject {
    var dialect: Dialect { get }
    /// True once a call has found that the server is gone.
    var isBroken: Bool { get }

    /// Runs one statement, and gives its rows and how many rows it changed.
    func run(_ statement: SQL) throws(DatabaseError) -> (rows: [Row], changed: Int)

    func begin(isWrite: Bool) throws(DatabaseError)

    /// Ends the transaction. If `isWrite`, it returns only once all that the transaction did or saw is safe.
    func commit(isWrite: Bool) throws(DatabaseError)
}

/// A failure of the database. Drivers keep bound values and passwords out of the message.
package struct DatabaseError: Error, Hashable, CustomStringConvertible {
    package let description: String

    package init(_ message: String) {
        description = "database: \(message)"
    }
}
