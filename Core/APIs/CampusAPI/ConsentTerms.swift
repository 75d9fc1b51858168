import CercaText

/// What a member agrees to.
package struct ConsentTerms: Codable, Sendable {
    package let purpose: Phrase
    /// What is kept, for how long and for whose eyes.
    package let points: [Phrase]

    package init(purpose: Phrase, points: [Phrase]) {
        self.purpose = purpose
        self.points = points
    }
}
