import CercaBase

/// What a superuser is shown of a network.
package struct NetworkOverview: Codable, Sendable {
    package struct Administrator: Codable, Sendable {
        package let id: Int
        package let name: String
        package let email: String
        package let isPending: Bool

        package init(_ member: Member) {
            (id, name, email, isPending) = (member.id, member.name, member.email, member.isPending)
        }
    }

    package let network: Network
    /// With the administrators, and those who are pending.
    package let members: Int
    package let administrators: [Administrator]

    package init(network: Network, members: Int, administrators: [Administrator]) {
        self.network = network
        self.members = members
        self.administrators = administrators
    }
}

/// Something that was done with a member's data.
package struct HistoryRecord: Codable, Sendable {
    package let time: Instant
    package let actor: String
    package let action: String
    /// Whether someone else read their history.
    package let isLook: Bool

    package init(time: Instant, actor: String, action: String, isLook: Bool) {
        self.time = time
        self.actor = actor
        self.action = action
        self.isLook = isLook
    }
}

/// How many things a call deleted.
package struct Deletion: Codable, Sendable {
    package let deleted: Int

    package init(deleted: Int = 1) {
        self.deleted = deleted
    }
}

/// What became of a table of members. If any row is rejected, nobody is added.
package struct MemberImportReport: Codable, Sendable {
    package let read: Int
    package let accepted: Int
    /// Those already in the network, or earlier in the table.
    package let duplicate: Int
    package let rejected: Int
    /// What is wrong with the first rejected rows.
    package let faults: [String]
    package let ignoredColumns: [String]

    package init(read: Int, accepted: Int, rejected: Int, faults: [String], ignoredColumns: [String]) {
        self.read = read
        self.accepted = accepted
        self.rejected = rejected
        self.faults = faults
        self.ignoredColumns = ignoredColumns
        duplicate = read - accepted - rejected
    }
}
