import CercaBase
import CercaStorage

extension Database {
    /// A store in a schema of its own, which is made if it is missing. `url` is anything libpq accepts.
    package static func postgres(url: String, schema: String, connections: Int = 16) -> Database {
        let pool = ConnectionPool(size: connections) { try PostgresConnection(url: url, schema: schema) }
        return Database(dialect: .postgres, writers: pool, readers: pool)
    }
}
