import CercaBase
import CercaStorage

extension ServiceContext {
    /// Throws if the process's clock is further from PostgreSQL's than the operator allows.
    ///
    /// Call it before work that a wrong clock would spoil for every replica, such as sealing or deleting.
    package func requireSoundClock(in transaction: Transaction) throws {
        guard let clockTolerance, transaction.dialect == .postgres else { return }
        _ = try transaction.time(confirming: clock, within: clockTolerance)
    }
}

extension Transaction {
    /// PostgreSQL's time. It throws if `clock` has another.
    func time(confirming clock: any WallClock, within tolerance: Duration) throws -> Instant {
        let reference = try value(
            "SELECT CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)", as: Instant.self)
        guard clock.now.isWithin(tolerance, of: reference) else {
            throw DatabaseError("its clock says \(reference), and this machine's \(clock.now); set the wrong one right")
        }
        return reference
    }
}

extension Instant {
    func isWithin(_ tolerance: Duration, of other: Instant) -> Bool {
        (other - tolerance...other + tolerance).contains(self)
    }
}
