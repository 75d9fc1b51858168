/// Which screens a client should offer to the caller.
package struct OwnRoles: Codable, Sendable {
    package let isMember: Bool
    package let isDoorStaff: Bool
    package let isOfficer: Bool

    package init(isMember: Bool, isDoorStaff: Bool, isOfficer: Bool) {
        self.isMember = isMember
        self.isDoorStaff = isDoorStaff
        self.isOfficer = isOfficer
    }
}
