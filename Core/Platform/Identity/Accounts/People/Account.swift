import CercaBase
import CercaOutbox
import CercaStorage
import CercaText

package struct Account: Identifiable, Sendable {
    package let id: String
    package let email: MailAddress
    package let name: String
    /// For their mail.
    package let language: Language
    let passwordHash: String?
    package let usesCodes: Bool
    package internal(set) var roles: [Role]
    /// Nil for an account that has only ever been local.
    package internal(set) var identity: OutsideIdentity?

    /// False until they have accepted their invitation.
    package var hasPassword: Bool { passwordHash != nil }

    package func holds(_ role: Role) -> Bool { roles.contains { $0.id == role.id } }

    func manages(_ role: Role) -> Bool {
        holds(.owner) || roles.contains { $0.administers && $0.service == role.service }
    }
}

/// Who asks for a change: someone who is signed in, or the operator at a shell, who may do anything.
package enum Actor: Sendable {
    case person(Account)
    case operatorShell

    /// For the audit trail.
    package var name: String {
        if case .person(let account) = self { account.email.description } else { "shell" }
    }

    func manages(_ role: Role) -> Bool {
        if case .person(let account) = self { account.manages(role) } else { true }
    }
}

extension Transaction {
    /// By name. The condition may name the columns of `accounts`.
    func accounts(where condition: SQL) throws -> [Account] {
        let known = try roles()
        let grants = try rows(
            "SELECT account_id, role_id FROM account_roles JOIN accounts ON id = account_id WHERE \(condition)")
        var held: [String: Set<String>] = [:]
        for grant in grants { held[try grant.get("account_id"), default: []].insert(try grant.get("role_id")) }
        return try rows("SELECT * FROM accounts WHERE \(condition) ORDER BY name, email").map { row in
            let id: String = try row.get("id")
            guard let email = MailAddress(try row.get("email")) else {
                throw Failure("an account's address is damaged")
            }
            return try Account(
                id: id, email: email, name: row.get("name"),
                language: Language(rawValue: row.get("language")) ?? .fallback,
                passwordHash: row.get("password_hash"),
                usesCodes: row.get("code_secret", as: [UInt8]?.self) != nil,
                roles: known.filter { held[id]?.contains($0.id) == true })
        }
    }

    func account(_ id: String) throws -> Account? { try accounts(where: "id = \(id)").first }

    func account(_ email: MailAddress) throws -> Account? { try accounts(where: "email = \(email.description)").first }

    /// Those of every service that has used this store.
    func roles() throws -> [Role] {
        try values("SELECT description FROM roles ORDER BY id", as: String.self).map {
            try JSON.decode(Role.self, from: Array($0.utf8))
        }
    }
}
