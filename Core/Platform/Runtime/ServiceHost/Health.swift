import CercaHTTPServer
import CercaStorage

/// `/healthz` says that the process answers, and `/readyz` that its stores do too.
package func healthRoutes(checking databases: [Database]) -> Routes {
    var routes = Routes()
    routes.get("healthz") { _ in .text("ok\n") }
    routes.get("readyz") { _ in
        for database in databases {
            guard (try? await database.read({ try $0.rows("SELECT 1 FROM schema_migrations LIMIT 1") })) != nil else {
                throw Problem(.serviceUnavailable, "The database does not answer.")
            }
        }
        return .text("ready\n")
    }
    return routes
}
