import CercaBase
import CercaCampusAPI
import CercaLocalTime

typealias Span = Range<Instant>

extension Range<Instant> {
    /// Nil unless it has some length.
    init?(from start: Instant, to end: Instant) {
        guard start < end else { return nil }
        self = start..<end
    }

    var length: Duration { upperBound - lowerBound }

    func shared(with other: Span) -> Span? {
        Span(from: Swift.max(lowerBound, other.lowerBound), to: Swift.min(upperBound, other.upperBound))
    }

    /// What is left before and after `other`.
    func without(_ other: Span?) -> [Span] {
        guard let hole = other.flatMap(shared) else { return [self] }
        return [Span(from: lowerBound, to: hole.lowerBound), Span(from: hole.upperBound, to: upperBound)].compactMap {
            $0
        }
    }
}

/// Stretches of time, with those that overlap or touch made one, so that no minute counts twice.
struct Timeline {
    /// In order.
    private(set) var spans: [Span] = []

    init(_ pieces: some Sequence<Span>) {
        for piece in pieces.sorted(by: { $0.lowerBound < $1.lowerBound }) {
            if let last = spans.last, piece.lowerBound <= last.upperBound {
                spans[spans.count - 1] = last.lowerBound..<max(last.upperBound, piece.upperBound)
            } else {
                spans.append(piece)
            }
        }
    }

    var length: Duration { spans.reduce(.zero) { $0 + $1.length } }

    /// The time that the rule counts, if that is enough to make a contact.
    func time(meeting rule: ContactRule, in place: LocalTime) -> Duration? {
        let counted =
            switch rule.counting {
            case .inAll: length
            case .any24Hours: mostInAny24Hours
            case .calendarDay: mostInOneDay(in: place)
            case .unbroken: spans.map(\.length).max() ?? .zero
            }
        return counted > .zero && counted >= .minutes(rule.minutes) ? counted : nil
    }

    /// Some fullest window starts where a span does: from anywhere else it can slide to there without losing time.
    private var mostInAny24Hours: Duration {
        var (best, whole, next) = (Duration.zero, Duration.zero, 0)
        for span in spans {
            let end = span.lowerBound + .days(1)
            while next < spans.count, spans[next].upperBound <= end {
                whole += spans[next].length
                next += 1
            }
            let part = next < spans.count ? max(end - spans[next].lowerBound, .zero) : .zero
            best = max(best, whole + part)
            guard span.upperBound <= end else { break }
            whole -= span.length
        }
        return best
    }

    private func mostInOneDay(in place: LocalTime) -> Duration {
        var totals: [UTCDay: Duration] = [:]
        for span in spans {
            var (start, day) = (span.lowerBound, place.day(of: span.lowerBound))
            while start < span.upperBound {
                let end = place.start(of: day.next).clamped(to: start...span.upperBound)
                totals[day, default: .zero] += end - start
                (start, day) = (end, day.next)
            }
        }
        return totals.values.max() ?? .zero
    }
}
