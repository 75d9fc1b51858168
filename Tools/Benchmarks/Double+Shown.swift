extension Double {
    /// To two decimal places.
    var rounded: String { String((self * 100).rounded(.toNearestOrEven) / 100) }
}
