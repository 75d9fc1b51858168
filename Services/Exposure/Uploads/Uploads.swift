import CercaBase
import CercaExposureAPI
import CercaHTTPTypes
import CercaServiceHost
import CercaStorage

/// Trades a code for a place in the next DP-3T batch.
package struct Uploads: Sendable {
    let context: ServiceContext
    let codes: Codes
    let batches: Batches

    /// Nil when the keys are on disk, or the upload was fake. A refusal leaves the code usable.
    package func refusal(of upload: KeyUpload, from address: IPAddress) async throws -> Codes.Verdict? {
        if upload.isFake { return nil }
        let now = context.clock.now
        return try await batches.withOpenBatch(at: now) { transaction in
            // A retry after a lost reply is known by its keys, so nothing need record which code went with them.
            let new = try batches.unknown(among: upload.keys, in: transaction)
            if new.isEmpty { return nil }
            // A batch cannot say how sure a case is, or withdraw one.
            let verdict = try codes.spend(upload.code, accepting: [.confirmed], from: address, at: now, in: transaction)
            if case .spent = verdict {
                try batches.add(new, in: transaction)
                return nil
            }
            // The upload that has just spent the code may have been this one's twin.
            if try batches.unknown(among: new, in: transaction).isEmpty { return nil }
            return try codes.recordGuess(verdict, from: address, at: now, in: transaction)
        }
    }
}
