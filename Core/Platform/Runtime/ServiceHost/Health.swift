import CercaHTTPServer
import CercaStorage

/// `/healthz` says that the process answers, and `/readyz` that its stores do too, and agree about the time.
func healthRoutes(checking contexts: [ServiceContext]) -> Routes {
    var routes = Routes()
    routes.get("healthz", as: .anyone) { _ in .text("ok\n") }
    routes.get("readyz", as: .anyone) { _ in
        for context in contexts {
            do {
                try await context.database.read { transaction in
                    try transaction.execute("SELECT 1 FROM schema_migrations LIMIT 1")
                    try context.requireSoundClock(in: transaction)
                }
            } catch {
                throw Problem.notReady
            }
        }
        return .text("ready\n")
    }
    return routes
}

extension Problem {
    static let notReady = Problem(.serviceUnavailable, "The database does not answer, or has another time. Run doctor.")
}
