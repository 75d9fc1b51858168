import CercaBase
import CercaStorage

extension Database {
    /// A store in a schema of its own, which is made if it is missing. `url` is anything libpq accepts.
    package static func postgres(url: String, schema: String, connections: Int = 16) -> Database {
        let dialler = Dialler(url: url, schema: schema)
        let pool = ConnectionPool(size: connections) { try dialler.connect() }
        return Database(dialect: .postgres, writers: pool, readers: pool)
    }
}
