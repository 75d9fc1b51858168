import CercaAccounts
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

extension Tracking {
    /// The caller's place in their network. Someone who has none is sent to enter a code.
    func membership(of visit: Visit) async throws -> Membership {
        let account = try visit.account.id
        if let found = try await database.read({ try $0.membership(where: "account_id = \(account)") }) { return found }
        let message = Phrase(
            en: "You are in no network. Ask its administrator to add you, and enter the code that you are mailed.",
            es: "No estás en ninguna red. Pide que te agreguen y escribe el código que recibas por correo.",
            pt: "Você não está em nenhuma rede. Peça para ser adicionado e digite o código que receber por e-mail.")
        throw Detour(to: Places.activation.path, otherwise: Mistake(message, status: .forbidden))
    }

    /// The same, for a caller who must administer their network.
    func administration(of visit: Visit) async throws -> Membership {
        let membership = try await membership(of: visit)
        guard membership.member.isAdministrator else { throw Mistake.forbidden }
        return membership
    }
}
