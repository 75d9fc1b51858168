import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaLocalTime
import CercaPages
import CercaText

/// How stays are shown, to members and to the health office.
struct StayMarkup {
    static let headings = [RoomWords.room, StayWords.arrived, StayWords.left]

    let time: LocalTime

    /// Its name as a link, and where it is.
    static func link(_ room: Room, to path: String) -> HTML {
        #"<a href="\#(url: path)">\#(room.name)</a> <span class="muted">\#(place(of: room))</span>"#
    }

    static func place(of room: Room) -> Phrase {
        Phrase(verbatim: [room.building, room.code].filter { !$0.isEmpty && $0 != room.name }.joined(separator: " · "))
    }

    static func badge(_ flag: RoomFlag) -> HTML { .badge(RoomWords.name(of: flag), flag == .full ? .warn : .bad) }

    static func warnings(flag: RoomFlag?, standing: Standing) -> HTML {
        let crowd = flag.map { HTML.notice(.warn, "\($0 == .closed ? StayWords.closed : StayWords.full)") }
        guard standing.restriction != .none else { return "\(crowd)" }
        let until = standing.lastDay.map { "\(StayWords.lastDay($0.phrase)) " as HTML }
        let advice: HTML = #"<a href="\#(url: Places.health.path)">\#(StayWords.whatToDo)</a>"#
        return "\(HTML.notice(.bad, "\(StayWords.stayHome) \(until)\(advice)"))\(crowd)"
    }

    func table(_ stays: [Stay], linkingTo path: (Stay) -> String) -> HTML {
        .table(Self.headings, rows: stays.map { [Self.link($0.room, to: path($0)), start(of: $0), end(of: $0)] })
    }

    func start(of stay: Stay) -> HTML { "\(time.phrase(for: stay.start)) \(stay.flag.map(Self.badge))" }

    func end(of stay: Stay) -> HTML {
        guard stay.isOver else { return .badge(StayWords.hereNow, .good) }
        let isSameDay = time.day(of: stay.end) == time.day(of: stay.start)
        let when = isSameDay ? Phrase(verbatim: time.clock(at: stay.end)) : time.phrase(for: stay.end)
        let estimate = Phrase { "\(StayWords.estimated[$0]): \(StayWords.name(of: stay.ending)[$0])" }
        return "\(when) \(if: stay.isEstimated, .badge(estimate))"
    }

    /// Of a stay that is under way.
    func progress(of stay: Stay) -> Phrase {
        StayWords.since(time.clock(at: stay.start), until: time.clock(at: stay.end))
    }
}

extension Form {
    /// Nil if the field is empty. The rule checks the range, which is here for the message.
    func wholeNumber(_ name: String, in range: ClosedRange<Int>) throws -> Int? {
        guard let text = try optionalText(name) else { return nil }
        guard let number = Int(text) else { throw Mistake(StayRefusals.wholeNumber(in: range), field: name) }
        return number
    }
}
