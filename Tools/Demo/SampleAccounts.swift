import CercaAccounts
import CercaOutbox
import ExposureKit

/// Accounts to try the site with. Their password is made anew at each start, so none is ever known in advance.
package struct SampleAccounts: Encodable {
    private static let administrator = "demo-admin@example.org"
    private static let staff = "demo-staff@example.org"

    package let emails = [administrator, staff]
    package let password: String

    /// They mark a store as the demonstration's.
    package static func exist(among accounts: [Account]) -> Bool {
        accounts.contains { [administrator, staff].contains($0.email.description) }
    }

    package init(addingTo accounts: Accounts) async throws {
        password = (0..<4).map { _ in RandomSource.secure.bytes(2).hex }.joined(separator: "-")
        let roles = try await accounts.roles()
        let people = [(Self.administrator, "Demo administrator", true), (Self.staff, "Demo staff", false)]
        for (email, name, administers) in people {
            guard let address = MailAddress(email) else { continue }
            let held = Set(roles.filter { $0.administers == administers }.map(\.id))
            let invited = try await accounts.invite(
                address, name: name, language: .english, roles: held, by: .operatorShell)
            try await accounts.setPassword(Password(new: password), of: invited.account.id, by: .operatorShell)
        }
    }

    package func guide(url: String) -> String {
        """
        Open \(url) for the public site. Staff sign in at \(url)/account:
          \(emails.joined(separator: " or ")), with the password \(password)
        """
    }
}
