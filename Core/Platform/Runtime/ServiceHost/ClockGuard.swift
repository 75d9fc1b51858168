import CercaBase
import CercaStorage

extension ServiceContext {
    /// Throws if the process's clock is further from PostgreSQL's than the operator allows.
    ///
    /// Call it before work that a wrong clock would spoil for every replica, such as sealing or deleting.
    package func requireSoundClock(in transaction: Transaction) throws {
        guard let clockTolerance, transaction.dialect == .postgres else { return }
        let reference = try transaction.value(
            "SELECT CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)", as: Instant.self)
        guard (reference - clockTolerance...reference + clockTolerance).contains(clock.now) else {
            throw DatabaseError("its clock says \(reference), and this machine's \(clock.now); set the wrong one right")
        }
    }
}
