import CercaBase
import CercaCommands
import CercaLiveEvents
import CercaServiceHost
import CercaStorage

extension TrackingService {
    package static func resume(
        after restoration: Restoration, _ context: ServiceContext, invocation _: Invocation
    ) async throws -> [Restoration.Note] {
        let codes = try await context.database.write { transaction in
            try LiveEvents.startAfresh(skipping: restoration.skippedIDs, in: transaction)
            return try Activation.lapseCodes(at: context.clock.now, in: transaction)
        }
        return [.init("expiredCodes", codes, "expired \(codes.counting("activation code")); send new ones")]
    }
}
