import CercaHTTPClient
import CercaStorage

extension Records {
    func authority() throws -> Authority? {
        guard let row = try transaction.rows("SELECT * FROM applications").first else { return nil }
        let url: String = try row.get("bucket_base_url")
        guard let profile = try row.get("profile", as: [UInt8]?.self) else {
            return try Authority(
                name: row.get("description"), url: url, publicKey: VerifyingKey(pem: row.get("public_key")))
        }
        return try Authority(server: ServerURL(url), profile: JSON.decode(AuthorityProfile.self, from: profile))
    }

    /// Cheaper than reading the whole authority, for the calls that the radio makes.
    func joinedProtocol() throws -> ExposureProtocol {
        let name = try transaction.values("SELECT protocol FROM applications", as: String.self).first
        guard let kind = name.flatMap(ExposureProtocol.init) else { throw DeviceError.notJoined }
        return kind
    }

    /// For the commit that ends a call to the server, during which the device may have been erased or have moved on.
    func requireJoined(to authority: Authority) throws {
        let key = try transaction.values("SELECT public_key FROM applications", as: String.self).first
        guard key == authority.publicKey.pem else { throw DeviceError.cancelled }
    }

    func save(_ authority: Authority) throws {
        let profile = try authority.profile.map { try JSON.encode($0) }
        try transaction.execute(
            """
            INSERT OR REPLACE INTO applications (
                app_id, description, bucket_base_url, report_base_url, public_key, protocol, profile
            ) VALUES (
                'cerca', \(authority.name), \(authority.url), \(authority.url), \(authority.publicKey.pem),
                \(authority.protocol.rawValue), \(profile))
            """)
    }
}
