/// The published replies that were sent a moment ago, to be sent again without their route or handler.
/// `@unchecked Sendable` because it is only touched on the loop's thread.
final class RecentReplies: @unchecked Sendable {
    struct Entry {
        let reply: PreparedReply
        let routeName: String
    }

    /// Also under a clock that stands still.
    private static let lifetime = Duration.milliseconds(250)
    /// One file has any number of targets, by their queries and escapes.
    private static let limit = 512

    private var entries: [String: Entry] = [:]
    /// They are all of this second on the service's clock, so their `Date` is right, and so is what has expired.
    private var second: Int64?
    private var end = ContinuousClock.now

    func entry(for exchange: Exchange) -> Entry? {
        guard let asked = exchange.repeatableSecond, asked == second, exchange.started < end else { return nil }
        return entries[exchange.target]
    }

    /// `dated` is the second in the reply's `Date`.
    func keep(_ reply: PreparedReply, dated: Int64, for exchange: Exchange) {
        guard exchange.repeatableSecond == dated else { return }
        if dated != second || exchange.started >= end {
            (entries, second, end) = ([:], dated, exchange.started + Self.lifetime)
        }
        guard entries.count < Self.limit else { return }
        entries[exchange.target] = Entry(reply: reply, routeName: exchange.routeName)
    }
}
