import CercaBase
import CercaOutbox
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

extension Member {
    /// The columns that `init(_:)` reads.
    static let columns: SQL = """
        members.id, members.network_id, members.name, members.email, members.phone, members.language,
        members.is_administrator, members.account_id, members.sharing
        """

    /// Their name as a reader of live events and a recipient of notifications.
    var key: String { String(id) }

    init(_ row: Row) throws {
        try self.init(
            id: row.get("id"), networkID: row.get("network_id"), name: row.get("name"), email: row.get("email"),
            phone: row.get("phone"), language: Language(rawValue: row.get("language")) ?? .fallback,
            isAdministrator: row.get("is_administrator"), isPending: row.get("account_id", as: String?.self) == nil,
            sharing: Sharing(rawValue: row.get("sharing")) ?? .off)
    }
}

extension Transaction {
    /// By name. The condition may name the columns of `members`, and `tail` may limit them.
    func members(where condition: SQL, _ tail: SQL = "") throws -> [Member] {
        try rows("SELECT \(Member.columns) FROM members WHERE \(condition) ORDER BY words, id \(tail)").map(Member.init)
    }

    func member(_ id: Int) throws -> Member? { try members(where: "id = \(id)").first }

    /// The member as they are now. Their points and switch cannot change until this transaction ends.
    func lockMember(_ id: Int) throws -> Member? {
        try members(where: "id = \(id)", "\(postgres: "FOR NO KEY UPDATE")").first
    }

    /// The same, but to another network there is no such member.
    func lockMember(_ id: Int, of network: Int) throws -> Member {
        guard let member = try lockMember(id), member.networkID == network else { throw Mistake.notFound }
        return member
    }

    /// Those who have activated.
    func administrators(of network: Int) throws -> [Member] {
        try members(where: "network_id = \(network) AND is_administrator AND account_id IS NOT NULL")
    }

    func membership(where condition: SQL) throws -> Membership? {
        guard let member = try members(where: condition).first, let network = try network(member.networkID) else {
            return nil
        }
        return Membership(member: member, network: network)
    }

    /// For an operator's command. Someone may be invited to several networks; the one that they have joined comes first.
    func member(email text: String, network: Int? = nil) throws -> Member {
        guard let email = MailAddress(text) else { throw Failure("\(text.quoted) is not a mail address") }
        let found = try members(where: "email = \(email.description)").filter {
            $0.networkID == network ?? $0.networkID
        }
        if let joined = found.first(where: { !$0.isPending }) { return joined }
        guard let only = found.first else { throw Failure("\(email) is in no such network; add-member adds them") }
        guard found.count == 1 else {
            let ids = found.map { String($0.networkID) }.joined(separator: ", ")
            throw Failure("\(email) is invited to the networks \(ids); choose one with --network")
        }
        return only
    }
}
