import CercaBase

/// Spells a track piece by piece, so that a long one is never held whole.
package protocol TrackWriter: Sendable {
    /// What comes before the first point.
    var opening: String { get }
    /// `flag` says why trips leave the point out, if they do.
    mutating func text(for point: TrackPoint, flag: PointFlag?) -> String
    var closing: String { get }
}

extension Double {
    /// At most that many decimals, and never an exponent, which GPX does not allow.
    package func spelled(decimals: Int) -> String {
        let scale = (0..<decimals).reduce(1) { scale, _ in scale * 10 }
        guard let scaled = Int(exactly: (magnitude * Double(scale)).rounded()), scaled > 0 else { return "0" }
        var fraction = (scaled % scale).padded(to: decimals)
        while fraction.last == "0" { fraction.removeLast() }
        return (self < 0 ? "-" : "") + String(scaled / scale) + (fraction.isEmpty ? "" : "." + fraction)
    }
}
