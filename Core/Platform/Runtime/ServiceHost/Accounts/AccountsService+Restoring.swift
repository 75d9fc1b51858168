import CercaAccounts
import CercaBase
import CercaCommands

extension AccountsService {
    package static func resume(
        after _: Restoration, _ context: ServiceContext, invocation _: Invocation
    ) async throws -> [Restoration.Note] {
        let (signIns, links) = try await context.database.write { try Accounts.endSignInsAndLinks(in: $0) }
        return [
            .init("endedSignIns", signIns, "ended \(signIns.counting("sign-in")); people sign in again"),
            .init("endedLinks", links, "ended \(links.counting("password link")); the sign-in page sends new ones"),
        ]
    }
}
