import CercaStorage

extension Accounts {
    /// Ends what a backup would bring back to life: sign-ins that may have ended since, and links that may have been
    /// used. API tokens stay, as programs that nobody watches hold them.
    package static func endSignInsAndLinks(in transaction: Transaction) throws -> (signIns: Int, links: Int) {
        try transaction.execute("DELETE FROM terminal_requests")
        try transaction.execute("DELETE FROM outbox WHERE topic IN (SELECT account_id FROM account_links)")
        return (try transaction.execute("DELETE FROM sign_ins"), try transaction.execute("DELETE FROM account_links"))
    }
}
