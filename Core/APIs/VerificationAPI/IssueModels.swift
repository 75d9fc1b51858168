// The bodies of the administrator's routes, as Google's verification server spells them. Values stay text here, since
// each kind of bad value has an error code of its own.

public struct IssueRequest: Hashable, Codable, Sendable {
    public var testType: String?
    /// `YYYY-MM-DD`. One of the two dates is required.
    public var symptomDate: String?
    public var testDate: String?
    /// Minutes ahead of UTC.
    public var tzOffset: Double?
    /// The caller's own name for the code, which makes a retry safe.
    public var uuid: String?
    public var phone: String?
    /// The service sends no SMS, so a request with `phone` must set this, and send the text that it gets back.
    public var onlyGenerateSMS: Bool?

    public init(testType: TestType, symptomDate: UTCDay? = nil, testDate: UTCDay? = nil) {
        self.testType = testType.rawValue
        self.symptomDate = symptomDate?.description
        self.testDate = testDate?.description
    }
}

public struct IssueReply: Hashable, Codable, Sendable {
    public let uuid: String
    public let code: VerificationCode
    public let expiresAt: String
    public let expiresAtTimestamp: Int64
    /// There are no long codes, so this pair repeats the other.
    public let longExpiresAt: String
    public let longExpiresAtTimestamp: Int64
    public package(set) var phone: String?
    public package(set) var generatedSMS: String?

    package init(uuid: String, code: VerificationCode, expiry: Instant) {
        self.uuid = uuid
        self.code = code
        expiresAt = expiry.httpDate.replacing("GMT", with: "UTC")
        expiresAtTimestamp = expiry.seconds
        longExpiresAt = expiresAt
        longExpiresAtTimestamp = expiresAtTimestamp
    }
}

package struct CodeReference: Codable, Sendable {
    package let uuid: String
}

public struct CodeStatus: Hashable, Codable, Sendable {
    public let uuid: String
    public let claimed: Bool
    public let expiresAtTimestamp: Int64
    public let longExpiresAtTimestamp: Int64

    package init(uuid: String, claimed: Bool, expiry: Instant) {
        self.uuid = uuid
        self.claimed = claimed
        expiresAtTimestamp = expiry.seconds
        longExpiresAtTimestamp = expiry.seconds
    }
}
