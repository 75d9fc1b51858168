import CercaBase
import CercaCampusAPI
import CercaLocalTime
import CercaStorage

/// Who was near one case, as the records stand at one moment.
package struct Trace: Sendable {
    package struct Contact: Equatable, Sendable {
        /// The last moment of their exposure. For a housemate it may be yet to come.
        package let last: Instant
        /// The time that the rule counts.
        package let counted: Duration
        /// The strongest first.
        package let reasons: [Reason]
    }

    private struct Piece {
        struct Ground: Hashable {
            let kind: Reason.Kind
            let place: String
        }

        let ground: Ground
        let span: Span
        var metres: Double?
        var isEstimated = false
    }

    package private(set) var contacts: [Person.ID: Contact] = [:]
    /// When each room was risky.
    private(set) var rooms: [Int: [Span]] = [:]
    /// When time alone may change the result, as a stay goes on or a class begins.
    private(set) var due: Instant?

    private let inquiry: Inquiry
    private let now: Instant

    package init(_ inquiry: Inquiry, at now: Instant, time: LocalTime, in transaction: Transaction) throws {
        self.inquiry = inquiry
        self.now = now
        guard !inquiry.infectious.isEmpty else { return }
        let records = Records(transaction: transaction, time: time)
        var pieces = try meetings(in: records)
        for (place, own) in Dictionary(grouping: try whereabouts(in: records), by: \.place) {
            pieces += try company(in: place, of: own, in: records)
        }
        pieces += try housemates(in: records)
        for (person, found) in Dictionary(grouping: pieces, by: \.0) where person != inquiry.person {
            contacts[person] = judge(found.map(\.1), time: time)
        }
    }

    /// The part of a span that has happened.
    private mutating func past(of span: Span) -> Span? {
        if span.upperBound > now {
            let next = max(span.lowerBound, now) + .minutes(1)
            due = min(due ?? next, next)
        }
        return Span(from: span.lowerBound, to: min(span.upperBound, now))
    }

    /// Where the case was while infectious, each lengthened by the time that the place stayed risky.
    private mutating func whereabouts(in records: Records) throws -> [Presence] {
        let (window, own): (Span, SQL) = (inquiry.infectious, "person_id = \(inquiry.person)")
        let stays = try records.stays(where: own, touching: window)
        let classes = try inquiry.rule.countsClasses ? records.attendance(where: own, touching: Timeline([window])) : []
        var found: [Presence] = []
        for presence in stays + classes {
            let parts = presence.span.shared(with: window)?.without(presence.course == nil ? nil : inquiry.atHome)
            for part in parts ?? [] {
                let risky = part.lowerBound..<part.upperBound + .minutes(max(inquiry.rule.lingerMinutes, 0))
                guard let span = past(of: risky) else { continue }
                found.append(
                    Presence(
                        person: presence.person, place: presence.place, span: span, course: presence.course,
                        isEstimated: presence.isEstimated))
            }
        }
        return found
    }

    private mutating func company(in place: Presence.Place, of own: [Presence], in records: Records) throws
        -> [(Person.ID, Piece)]
    {
        let (rule, timeline) = (inquiry.rule, Timeline(own.map(\.span)))
        var (others, name): ([Presence], String) = ([], "")
        switch place {
        case .room(let id):
            rooms[id] = timeline.spans
            name = try records.name(ofRoom: id)
            for span in timeline.spans where rule.countsRooms {
                others += try records.stays(where: "room_id = \(id)", touching: span)
            }
            if rule.countsClasses { others += try records.attendance(where: "room_id = \(id)", touching: timeline) }
        case .course(let course):
            others = try records.attendance(where: "room_id IS NULL AND lessons.course = \(course)", touching: timeline)
        }
        return own.filter { rule.countsRooms || $0.course != nil }.flatMap { one in
            others.compactMap { other in
                guard let span = one.span.shared(with: other.span) else { return nil }
                let course = other.course ?? one.course
                let ground = Piece.Ground(kind: course == nil ? .room : .lesson, place: course ?? name)
                return (
                    other.person, Piece(ground: ground, span: span, isEstimated: one.isEstimated || other.isEstimated)
                )
            }
        }
    }

    private mutating func meetings(in records: Records) throws -> [(Person.ID, Piece)] {
        var found: [(Person.ID, Piece)] = []
        for (side, other): (SQL, SQL) in [("first_id", "second_id"), ("second_id", "first_id")] {
            let meetings = try records.encounters(
                of: inquiry.person, as: side, with: other, within: inquiry.rule.metres, touching: inquiry.infectious)
            for meeting in meetings {
                guard let shared = meeting.span.shared(with: inquiry.infectious), let span = past(of: shared) else {
                    continue
                }
                found.append(
                    (
                        meeting.person,
                        Piece(ground: .init(kind: .encounter, place: ""), span: span, metres: meeting.metres)
                    ))
            }
        }
        return found
    }

    /// They are exposed for as long as the case is infectious, so their date does not creep forward each day.
    private mutating func housemates(in records: Records) throws -> [(Person.ID, Piece)] {
        guard inquiry.rule.countsHousemates else { return [] }
        var found: [(Person.ID, Piece)] = []
        for mate in try records.housemates(of: inquiry.person, during: inquiry.infectious) {
            if mate.span.lowerBound < now {
                found.append((mate.person, Piece(ground: .init(kind: .residence, place: mate.home), span: mate.span)))
            } else {
                _ = past(of: mate.span)
            }
        }
        return found
    }

    private func judge(_ pieces: [Piece], time: LocalTime) -> Contact? {
        let timed = pieces.filter { $0.ground.kind != .residence }
        let counted = Timeline(timed.map(\.span)).time(meeting: inquiry.rule, in: time)
        guard counted != nil || timed.count < pieces.count, let end = pieces.map(\.span.upperBound).max() else {
            return nil
        }
        let reasons = Dictionary(grouping: pieces, by: \.ground).compactMap { ground, pieces -> Reason? in
            let timeline = Timeline(pieces.map(\.span))
            guard let first = timeline.spans.first, let last = timeline.spans.last else { return nil }
            return Reason(
                kind: ground.kind, place: ground.place, first: first.lowerBound, last: last.upperBound,
                seconds: ground.kind == .residence ? 0 : Int(timeline.length.wholeSeconds),
                metres: pieces.compactMap(\.metres).min(), isEstimated: pieces.contains(where: \.isEstimated))
        }
        // An exposure that ends at midnight belongs to the day before.
        return Contact(
            last: end - .milliseconds(1), counted: counted ?? .zero, reasons: reasons.sorted { $0.rank < $1.rank })
    }
}

extension Reason {
    fileprivate var rank: (Int, Int, String) { (Kind.allCases.firstIndex(of: kind) ?? 0, -seconds, place) }
}
