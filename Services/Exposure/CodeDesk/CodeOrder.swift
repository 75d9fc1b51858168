import CercaBase
import CercaPages
import CercaText
import CercaVerificationAPI

/// A request for one code that may be granted.
package struct CodeOrder: Hashable, Sendable {
    /// What may be asked for at present.
    package struct Terms: Sendable {
        let days: ClosedRange<UTCDay>
        let types: [TestType]
    }

    static let referenceLimit = 64

    let diagnosis: Codes.Diagnosis
    /// The laboratory's own name for the test.
    let reference: String?

    package init(type: TestType, onset: UTCDay?, testDate: UTCDay?, reference: String?, under terms: Terms)
        throws(Mistake)
    {
        guard terms.types.contains(type) else { throw Mistake(CodeWords.onlyConfirmed, field: "result") }
        guard onset != nil || testDate != nil else { throw Mistake(CodeWords.noDate, field: "onset") }
        for case (let field, let day?) in [("onset", onset), ("tested", testDate)] where !terms.days.contains(day) {
            throw Mistake(CodeWords.dateRule(terms.days), field: field)
        }
        if let reference, reference.unicodeScalars.count > Self.referenceLimit || reference.printable != reference {
            throw Mistake(CodeWords.referenceRule, field: "reference")
        }
        diagnosis = Codes.Diagnosis(type: type, symptomDate: onset, testDate: testDate)
        self.reference = reference
    }
}
