/// One page of a list.
package struct Slice<Item: Codable & Sendable>: Codable, Sendable {
    package let items: [Item]
    /// Whether the next `page` has any.
    package let hasMore: Bool

    /// `window` holds up to one more than the page's size.
    package init(_ window: [Item], size: Int) {
        items = Array(window.prefix(size))
        hasMore = window.count > size
    }
}
