import CercaBase

/// Turns meetings into readings: each of the two hears the other once a minute, from the meeting's start.
struct Air {
    struct Reading {
        let time: Instant
        let speaker: Int
        let listener: Int
        let rssi: Int8
    }

    private let radio: Radio
    private let random: RandomSource
    private let carrySalt: UInt64
    private var coming: ArraySlice<ContactTrace.Meeting>
    private var underWay: [(meeting: ContactTrace.Meeting, next: Instant)] = []

    init(_ simulation: Simulation) {
        radio = simulation.radio
        random = simulation.random
        carrySalt = random.next()
        coming = simulation.trace.meetings[...]
    }

    /// When the next reading is taken, or nil when the trace is over.
    var nextTime: Instant? {
        (underWay.map(\.next) + coming.prefix(1).map(\.start)).min()
    }

    mutating func readings(until end: Instant) -> [Reading] {
        while let meeting = coming.first, meeting.start < end {
            underWay.append((coming.removeFirst(), meeting.start))
        }
        var readings: [Reading] = []
        for index in underWay.indices {
            let meeting = underWay[index].meeting
            while underWay[index].next < min(end, meeting.end) {
                readings += self.readings(in: meeting, at: underWay[index].next)
                underWay[index].next = underWay[index].next + .minutes(1)
            }
        }
        underWay.removeAll { $0.next >= $0.meeting.end }
        return readings
    }

    private func readings(in meeting: ContactTrace.Meeting, at time: Instant) -> [Reading] {
        // Two people carry their phones one way all day. A fresh draw each minute would average the error away.
        let pairAndDay = UInt64(truncatingIfNeeded: meeting.first << 40 ^ meeting.second << 20 ^ time.day.number)
        let carry = radio.measurements == nil ? 0 : RandomSource(seed: carrySalt ^ pairAndDay).next()
        return [(meeting.first, meeting.second), (meeting.second, meeting.first)].compactMap { speaker, listener in
            radio.rssi(atMetres: meeting.metres, carry: carry, random: random).map {
                Reading(time: time, speaker: speaker, listener: listener, rssi: $0)
            }
        }
    }
}
