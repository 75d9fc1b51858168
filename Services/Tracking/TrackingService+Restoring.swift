import CercaCommands
import CercaLiveEvents
import CercaServiceHost
import CercaStorage

extension TrackingService {
    package static func resume(
        after _: Restoration, _ context: ServiceContext, invocation _: Invocation
    ) async throws -> [Restoration.Note] {
        try await context.database.write { try LiveEvents.startAfresh(in: $0) }
        return []
    }
}
