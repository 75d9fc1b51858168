import CercaBase

/// What someone is asked to do. The later case is the stricter.
package enum Restriction: String, Codable, CaseIterable, Sendable {
    case none, quarantine, isolation
}

/// Whether someone must stay home on one day.
package struct Standing: Codable, Equatable, Sendable {
    package static let free = Standing(restriction: .none, lastDay: nil)

    package let restriction: Restriction
    /// Their last day at home.
    package let lastDay: UTCDay?

    package init(restriction: Restriction, lastDay: UTCDay?) {
        self.restriction = restriction
        self.lastDay = lastDay
    }
}
