import CercaAccounts
import CercaCommands
import CercaOutbox
import CercaServiceHost
import ExposureKit

/// Accounts to try the site with. Their password is made anew at each start, so none is ever known in advance.
package struct SampleAccounts: Encodable {
    private static let administrator = Doctor.demoAdministrator
    /// The services in which each role has an account of its own.
    private static let apart = ["campus", "tracking"]

    package private(set) var emails: [String] = []
    package let password: String
    private var titles: [String] = []

    package static func email(of role: Role) -> String { "\(role.service)-\(role.name)@example.org" }

    /// They mark a store as the demonstration's.
    package static func exist(in accounts: Accounts) async throws -> Bool {
        guard let address = MailAddress(administrator) else { return false }
        return try await accounts.account(address) != nil
    }

    package init(addingTo accounts: Accounts) async throws {
        password = (0..<4).map { _ in RandomSource.secure.bytes(2).hex }.joined(separator: "-")
        let roles = try await accounts.roles()
        let shared = roles.filter { !Self.apart.contains($0.service) }
        let people =
            [
                (Self.administrator, "Administrator", shared.filter(\.administers)),
                ("demo-staff@example.org", "Console and portal staff", shared.filter { !$0.administers }),
            ] + roles.filter { Self.apart.contains($0.service) }.map { (Self.email(of: $0), $0.title[.english], [$0]) }
        for (email, title, held) in people {
            guard let address = MailAddress(email) else { continue }
            let invited = try await accounts.invite(
                address, name: "\(title) (demo)", language: .english, roles: Set(held.map(\.id)), by: .operatorShell)
            try await accounts.setPassword(Password(new: password), of: invited.account.id, by: .operatorShell)
            emails.append(email)
            titles.append(title)
        }
    }

    package func guide(url: String) -> String {
        """
        Open \(url) for the public site. Sign in at \(url)/account, with the password \(password)
        \(TextTable.render(zip(emails, titles).map { ["  " + $0, $1] }))
        """
    }
}
