import CercaStorage

extension LiveEvents {
    /// For a store that has been set back. Readers hold ids from the time that was lost, so the counters leap past
    /// those, and whoever resumes is told to reload.
    package static func startAfresh(skipping count: Int64, in transaction: Transaction) throws {
        try transaction.execute("DELETE FROM live_events")
        try transaction.execute("UPDATE live_streams SET last_id = last_id + \(count)")
    }
}
