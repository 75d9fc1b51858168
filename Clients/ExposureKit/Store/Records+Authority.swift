import CercaStorage

extension Records {
    func authority() throws -> Authority? {
        try transaction.rows("SELECT description, bucket_base_url, public_key FROM applications").first.map {
            try Authority(
                name: $0.get("description"), url: $0.get("bucket_base_url"),
                publicKey: VerifyingKey(pem: $0.get("public_key")))
        }
    }

    func save(_ authority: Authority) throws {
        try transaction.execute("DELETE FROM applications")
        try transaction.execute(
            """
            INSERT INTO applications (app_id, description, bucket_base_url, report_base_url, public_key)
            VALUES ('cerca', \(authority.name), \(authority.url), \(authority.url), \(authority.publicKey.pem))
            """)
    }
}
