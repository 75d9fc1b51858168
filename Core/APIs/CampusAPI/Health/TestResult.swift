import CercaBase

package enum TestReading: String, Codable, CaseIterable, Sendable {
    case positive, negative, inconclusive
}

/// One test, and what it showed.
package struct TestSample: Codable, Equatable, Sendable {
    package var reading: TestReading
    package var sampledOn: UTCDay
    /// The first day of symptoms.
    package var onset: UTCDay?
    /// Such as `PCR`.
    package var test: String?
    package var sampleID: String?

    package init(
        _ reading: TestReading, sampledOn: UTCDay, onset: UTCDay? = nil, test: String? = nil, sampleID: String? = nil
    ) {
        self.reading = reading
        self.sampledOn = sampledOn
        self.onset = onset
        self.test = test
        self.sampleID = sampleID
    }
}

/// A result that the service holds.
package struct TestResult: Codable, Equatable, Identifiable, Sendable {
    package enum State: String, Codable, CaseIterable, Sendable {
        case waiting, matched, dismissed
    }

    package let id: Int
    package let state: State
    package let personID: Int?
    /// From the directory once it is matched, and until then as the laboratory wrote it.
    package let name: String?
    /// The enrolment number, CAS id or mail address that the laboratory gave.
    package let called: String?
    package let sample: TestSample
    package let source: Informant
    package let caseID: Int?

    package init(
        id: Int, state: State, personID: Int?, name: String?, called: String?, sample: TestSample, source: Informant,
        caseID: Int?
    ) {
        self.id = id
        self.state = state
        self.personID = personID
        self.name = name
        self.called = called
        self.sample = sample
        self.source = source
        self.caseID = caseID
    }
}

/// Whose a waiting result is. With no person, one is added to the directory from what the laboratory wrote.
package struct ResultOwner: Codable, Sendable {
    package let personID: Int?

    package init(personID: Int?) {
        self.personID = personID
    }
}
