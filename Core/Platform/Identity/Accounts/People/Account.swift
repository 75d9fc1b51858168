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

    package var hasPassword: Bool { passwordHash != nil }

    /// False for someone who has only been invited.
    package var isActive: Bool { hasPassword || identity != nil }

    /// False when single sign-on gave no address that could be used. `email` is then a stand-in that reaches nobody.
    package var hasMailbox: Bool { !email.description.hasSuffix("@" + Self.standInDomain) }

    /// Its only way in is single sign-on, so that leaving the organisation ends it.
    var isOutsideOnly: Bool { identity != nil && !hasPassword }

    /// Its address or, if it has none, its outside id.
    var handle: String { hasMailbox ? email.description : identity?.id ?? "—" }

    static let standInDomain = "no-address.invalid"

    package func holds(_ role: Role) -> Bool { roles.contains { $0.id == role.id } }

    func manages(_ role: Role) -> Bool {
        holds(.owner) || roles.contains { $0.administers && $0.service == role.service }
    }
}

/// Who asks for a change: someone who is signed in, or the operator at a shell, who may do anything.
package enum Actor: Sendable {
    case person(Account)
    case operatorShell
    /// A service acting by its own rules, which may give and take only its own roles.
    case service(String)

    /// For the audit trail.
    package var name: String {
        switch self {
        case .person(let account): account.email.description
        case .operatorShell: "shell"
        case .service(let name): name
        }
    }

    func manages(_ role: Role) -> Bool {
        switch self {
        case .person(let account): account.manages(role)
        case .operatorShell: true
        case .service(let name): role.service == name
        }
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
            let (outsideID, enrolment): (String?, String?) = try (row.get("outside_id"), row.get("enrolment"))
            return try Account(
                id: id, email: email, name: row.get("name"),
                language: Language(rawValue: row.get("language")) ?? .fallback,
                passwordHash: row.get("password_hash"),
                usesCodes: row.get("code_secret", as: [UInt8]?.self) != nil,
                roles: known.filter { held[id]?.contains($0.id) == true },
                identity: outsideID.map { OutsideIdentity(id: $0, enrolment: enrolment) })
        }
    }

    func account(_ id: String) throws -> Account? { try accounts(where: "id = \(id)").first }

    func account(_ email: MailAddress) throws -> Account? { try accounts(where: "email = \(email.description)").first }

    /// Those of every service that has used this store.
    func roles() throws -> [Role] {
        try values("SELECT description FROM roles ORDER BY id", as: String.self).map { text in
            if let role = Self.decodedRoles.withLock({ $0[text] }) { return role }
            let role = try JSON.decode(Role.self, from: Array(text.utf8))
            Self.decodedRoles.withLock { $0[text] = role }
            return role
        }
    }

    /// By their JSON, which every signed-in request would otherwise decode anew.
    private static let decodedRoles = Locked<[String: Role]>([:])
}
