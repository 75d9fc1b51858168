import Dispatch

/// One connection and the queue on which it blocks.
/// `@unchecked Sendable` because the connection is only touched on that serial queue.
final class Worker: @unchecked Sendable {
    let queue = DispatchQueue(label: "cerca.database")
    private let connect: @Sendable () throws -> any Connection
    private var connection: (any Connection)?

    init(connect: @escaping @Sendable () throws -> any Connection) {
        self.connect = connect
    }

    /// Runs the group under one commit. Nobody hears anything until that commit has succeeded or failed.
    func run(_ group: [Work]) {
        var replies: [() -> Void] = []
        do {
            let isWrite = group.contains(where: \.writes)
            let connection = try begin(writing: isWrite)
            if group.count == 1, let work = group.first {
                replies = [try work.perform(Transaction(connection: connection))]
            } else {
                replies = try group.map { try perform($0, apartFromOthersOn: connection) }
            }
            try connection.commit(isWrite: isWrite)
        } catch {
            _ = try? connection?.run("ROLLBACK")
            replies = group.map { work in { work.fail(error) } }
        }
        for reply in replies { reply() }
    }

    /// A savepoint lets one body fail without undoing the others in its group.
    private func perform(_ work: Work, apartFromOthersOn connection: any Connection) throws -> () -> Void {
        _ = try connection.run("SAVEPOINT work")
        let reply: () -> Void
        do {
            reply = try work.perform(Transaction(connection: connection))
        } catch {
            // A full disk ends the whole transaction, and the savepoint with it.
            guard (try? connection.run("ROLLBACK TO work")) != nil else { throw error }
            reply = { work.fail(error) }
        }
        _ = try connection.run("RELEASE work")
        return reply
    }

    private func begin(writing: Bool) throws -> any Connection {
        if let connection {
            do {
                try connection.begin(isWrite: writing)
                return connection
            } catch {
                // The server may have gone while the connection was idle. Nothing has run, so it is safe to try anew.
                guard connection.isBroken else { throw error }
            }
        }
        let fresh = try connect()
        connection = fresh
        try fresh.begin(isWrite: writing)
        return fresh
    }
}
