/// `/discovery.json`, from which the iOS app learns where its service is.
public struct Discovery: Hashable, Codable, Sendable {
    public struct Application: Hashable, Codable, Sendable {
        public let appId: String
        public let description: String
        public let bucketBaseUrl: String
        public let reportBaseUrl: String
        public let contact: String
        /// Base64 of the PEM text. It comes from the server that it would vouch for, so pin the key another way.
        public let jwtPublicKey: String?

        package init(appId: String, description: String, baseURL: String, contact: String, jwtPublicKey: String?) {
            self.appId = appId
            self.description = description
            bucketBaseUrl = baseURL
            reportBaseUrl = baseURL
            self.contact = contact
            self.jwtPublicKey = jwtPublicKey
        }
    }

    public let applications: [Application]

    package init(applications: [Application]) {
        self.applications = applications
    }
}
