/// One step through a track file.
package enum TrackRecord: Hashable, Sendable {
    case point(TrackPoint)
    /// A point of a drawn track, or one whose time cannot be read.
    case untimed(Coordinate)
    /// The receiver said that it did not know where it was.
    case noFix
    /// A point with a bad checksum, or with no readable position.
    case damaged
    /// The recording was interrupted.
    case endOfSegment
}
