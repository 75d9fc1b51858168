/// Why trips leave a point out. The point itself is always kept.
package enum PointFlag: String, CaseIterable, Codable, Sendable {
    /// Its time is in the future, or before satellite receivers were common.
    case badTime
    /// The receiver itself doubted it.
    case inaccurate
    /// Another point has the same time.
    case sameTime
    /// It jumps away from its neighbours and back.
    case spike
    /// It belongs to a stop, so its movement is the receiver's own.
    case drift
    /// Another device made a longer trip at that time.
    case otherDevice
}
