import CercaBase
import CercaText

/// What the health office told someone. It holds nothing about the case.
package struct HealthNotice: Codable, Equatable, Identifiable, Sendable {
    package enum Kind: String, Codable, CaseIterable, Sendable {
        case exposure
        /// The dates of an earlier notice have moved.
        case change
        /// An earlier notice no longer applies. Something else may still keep them home.
        case release
    }

    /// How it was acknowledged, or that the office gave up calling.
    package enum Answer: String, Codable, CaseIterable, Sendable {
        case app, link, phone, unreachable
    }

    package let id: Int
    package let kind: Kind
    package let sentAt: Instant
    package let text: Phrase
    /// What to do, and until when.
    package let instruction: Phrase
    /// As it stood when the notice was sent, for every cause together.
    package let mustStayHome: Bool
    package var lastDayAtHome: UTCDay?
    package var acknowledgedAt: Instant?
    /// Whether a later notice has replaced it.
    package var isReplaced = false

    package init(id: Int, kind: Kind, sentAt: Instant, text: Phrase, instruction: Phrase, mustStayHome: Bool) {
        self.id = id
        self.kind = kind
        self.sentAt = sentAt
        self.text = text
        self.instruction = instruction
        self.mustStayHome = mustStayHome
    }
}

/// Whom an order reaches, and what the first of them reads.
package struct NoticeSummary: Codable, Sendable {
    package var contacts = 0
    /// Each gets one notice, however many cases they were near.
    package var people = 0
    package var mailed = 0
    /// Those with no mail address, who must be phoned.
    package var withoutMail = 0
    package var text: Phrase
    package var instruction: Phrase?

    package init(text: Phrase) {
        self.text = text
    }
}
