extension Array {
    /// In order, each with `size` elements but the last.
    package func batches(of size: Int) -> [ArraySlice<Element>] {
        stride(from: 0, to: count, by: Swift.max(size, 1)).map { self[$0...].prefix(Swift.max(size, 1)) }
    }
}
