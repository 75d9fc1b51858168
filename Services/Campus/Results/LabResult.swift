import CercaBase
import CercaCampusAPI

/// What a laboratory says of one sample.
package struct LabResult: Codable, Sendable {
    package typealias Reading = TestReading

    /// An enrolment number, CAS id or mail address, as the laboratory wrote it.
    package var person: String
    package var name: String?
    package var sampleID: String?
    package var sampledOn: UTCDay
    package var onset: UTCDay?
    package var test: String?
    package var reading: Reading
    /// A disease profile's id. With nil it is the one in use.
    package var profile: String?

    package init(
        person: String, name: String? = nil, sampleID: String? = nil, sampledOn: UTCDay, onset: UTCDay? = nil,
        test: String? = nil, reading: Reading, profile: String? = nil
    ) {
        self.person = person
        self.name = name
        self.sampleID = sampleID
        self.sampledOn = sampledOn
        self.onset = onset
        self.test = test
        self.reading = reading
        self.profile = profile
    }

    var sample: TestSample { TestSample(reading, sampledOn: sampledOn, onset: onset, test: test, sampleID: sampleID) }
}
