import CercaBase

/// What a GPX file or an NMEA log holds. The contents decide the format, never the file's name.
package struct TrackFile: Sendable {
    package enum Format: String, Codable, Sendable {
        case gpx, nmea
    }

    /// Of the text, after it is inflated.
    package static let byteLimit = 1 << 30
    package static let pointLimit = 1_000_000

    package private(set) var format = Format.gpx
    /// Those that have a time, in the file's order.
    package private(set) var points: [TrackPoint] = []
    package private(set) var untimed = 0
    package private(set) var noFix = 0
    package private(set) var damaged = 0
    /// From each point to the next inside its segment, with nothing filtered out.
    package private(set) var metres = 0.0
    private var previous: Coordinate?

    package init(path: String) throws(Failure) {
        try self.init(name: path, source: FileChunks(path: path).next)
    }

    package init(name: String, bytes: [UInt8]) throws(Failure) {
        var rest = bytes[...]
        try self.init(name: name) { () throws(Failure) in
            defer { rest = rest.dropFirst(1 << 16) }
            return rest.isEmpty ? nil : Array(rest.prefix(1 << 16))
        }
    }

    /// `source` gives the next chunk of bytes, or nil at the end. Messages call the file `name`.
    package init(name: String, source: @escaping () throws(Failure) -> [UInt8]?) throws(Failure) {
        let text = try TrackText(name: name, source: source)
        if text.isXML {
            let reader = try GPXReader(name: name, source: text.next)
            while let record = try reader.next() { try add(record, name: name) }
        } else {
            format = .nmea
            let reader = NMEAReader(name: name, source: text.next)
            while let record = try reader.next() { try add(record, name: name) }
        }
    }

    /// Every point that the file tried to record, usable or not.
    package var recordCount: Int { points.count + untimed + noFix + damaged }

    private mutating func add(_ record: TrackRecord, name: String) throws(Failure) {
        switch record {
        case .point(var point):
            point.resumes = previous == nil && !points.isEmpty
            points.append(point)
            move(to: point.coordinate)
        case .untimed(let coordinate):
            untimed += 1
            move(to: coordinate)
        case .noFix: noFix += 1
        case .damaged: damaged += 1
        case .endOfSegment: previous = nil
        }
        guard recordCount <= Self.pointLimit else {
            throw Failure("\(name) has more than the limit of \(Self.pointLimit.grouped) points; split it")
        }
    }

    private mutating func move(to coordinate: Coordinate) {
        metres += previous?.distance(to: coordinate) ?? 0
        previous = coordinate
    }
}
