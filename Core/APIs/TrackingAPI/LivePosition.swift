/// Where a member who is sharing is now.
package struct LivePosition: Hashable, Codable, Sendable {
    package let member: Int
    package let name: String
    package let fix: Fix

    package init(member: Int, name: String, fix: Fix) {
        self.member = member
        self.name = name
        self.fix = fix
    }
}

/// The data of a `check-in`, `alert` or `erased` event. Events are stored, so it says only what to read again.
package struct LiveNotice: Hashable, Codable, Sendable {
    /// Of the check-in or the alert.
    package let id: Int?
    package let member: Int

    package init(id: Int?, member: Int) {
        self.id = id
        self.member = member
    }
}
