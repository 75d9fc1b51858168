// The bodies of the device's routes, as Google's verification server spells them.

package struct VerifyRequest: Codable, Sendable {
    package let code: String
    package let accept: [String]?
}

public struct VerifyReply: Hashable, Codable, Sendable {
    public let testtype: TestType
    /// Good for one certificate, within 24 hours.
    public let token: String
    public let symptomDate: UTCDay?
    public let testDate: UTCDay?

    package init(testtype: TestType, token: String, symptomDate: UTCDay?, testDate: UTCDay?) {
        self.testtype = testtype
        self.token = token
        self.symptomDate = symptomDate
        self.testDate = testDate
    }
}

package struct CertificateRequest: Codable, Sendable {
    package let token: String
    package let ekeyhmac: String
}

package struct CertificateReply: Codable, Sendable {
    package let certificate: String

    package init(certificate: String) {
        self.certificate = certificate
    }
}
