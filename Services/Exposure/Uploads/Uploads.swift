import CercaBase
import CercaExposureAPI
import CercaHTTPTypes
import CercaServiceHost
import CercaStorage

/// Trades a code for a place in the next batch.
package struct Uploads: Sendable {
    let context: ServiceContext
    let codes: Codes
    let batches: Batches

    /// `.spent` means that the keys are on disk, or that the upload was fake. Anything else leaves the code usable.
    package func accept(_ upload: KeyUpload, from address: IPAddress) async throws -> Codes.Verdict {
        if upload.isFake { return .spent }
        let now = context.clock.now
        return try await batches.withOpenBatch(at: now) { transaction in
            // A retry after a lost reply is known by its keys, so nothing need record which code went with them.
            let new = try batches.unknown(among: upload.keys, in: transaction)
            if new.isEmpty { return .spent }
            let verdict = try codes.spend(upload.code, from: address, at: now, in: transaction)
            switch verdict {
            case .spent: try batches.add(new, in: transaction)
            case .blocked: break
            case .refused:
                // The upload that has just spent the code may have been this one's twin.
                if try batches.unknown(among: new, in: transaction).isEmpty { return .spent }
                return try codes.recordGuess(from: address, at: now, in: transaction)
            }
            return verdict
        }
    }
}
