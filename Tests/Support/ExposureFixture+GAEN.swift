import CercaExposure
import CercaHTTPClient
import CercaHTTPTypes
import ExposureKit
import Foundation

/// A reply whose body is a JSON object.
package struct JSONReply: Sendable {
    package let raw: HTTPClient.Reply

    package subscript<Value>(name: String) -> Value? {
        ((try? JSONSerialization.jsonObject(with: Data(raw.body))) as? [String: Any])?[name] as? Value
    }

    /// The status and any error code, as in `400 code_invalid`.
    package var outcome: String {
        ([String(raw.status.code)]
            + [self["errorCode"], self["code"]].compactMap { (text: String?) in
                text.flatMap { VerificationCode($0) == nil ? $0 : nil }
            }).joined(separator: " ")
    }
}

extension ExposureFixture {
    /// Calls the verification API with a key of the right role.
    package func api(_ route: String, _ body: [String: Any], headers: HTTPHeaders = [:]) async throws -> JSONReply {
        var headers = headers
        if headers["X-API-Key"] == nil {
            let role: APIKeys.Role = ["verify", "certificate"].contains(route) ? .device : .admin
            headers["X-API-Key"] = try await stage.service.apiKeys.add(role).key
        }
        return JSONReply(raw: try await post("api/" + route, body, headers: headers))
    }

    package func temporaryKey(daysAgo: Int) -> TemporaryKey {
        TemporaryKey(day: clock.now.day.advanced(by: -daysAgo))
    }

    package static func entry(_ key: TemporaryKey) -> [String: Any] {
        ["key": key.bytes.base64, "rollingStartNumber": key.start.number, "rollingPeriod": key.period]
    }

    /// Goes from a new code to a certificate, and gives the body for `/v1/publish`.
    package func certified(
        _ entries: [[String: Any]], as type: TestType = .confirmed, onsetDaysAgo: Int = 2
    ) async throws -> [String: Any] {
        let code = try await stage.service.codes.issue(onset: clock.now.day.advanced(by: -onsetDaysAgo), type: type)
            .code
        let token: String = try await api("verify", ["code": code.digits])["token"] ?? ""
        let secret = RandomSource.secure.bytes(16)
        let hmac = UploadHMAC(
            entries: entries.map {
                .init(
                    base64: $0["key"] as? String ?? "", start: $0["rollingStartNumber"] as? Int ?? 0,
                    period: $0["rollingPeriod"] as? Int ?? 0, transmissionRisk: $0["transmissionRisk"] as? Int ?? 0)
            })
        let reply = try await api("certificate", ["token": token, "ekeyhmac": hmac.digest(secret: secret).base64])
        return [
            "temporaryExposureKeys": entries, "healthAuthorityID": "cerca", "hmacKey": secret.base64,
            "verificationPayload": reply["certificate"] ?? "",
        ]
    }

    package func publish(body: [String: Any], changes: [String: Any] = [:]) async throws -> JSONReply {
        JSONReply(raw: try await post("v1/publish", body.merging(changes) { $1 }))
    }

    @discardableResult
    package func publish(_ keys: [TemporaryKey], as type: TestType = .confirmed, token: String? = nil) async throws
        -> JSONReply
    {
        try await publish(body: certified(keys.map(Self.entry), as: type), changes: ["revisionToken": token ?? ""])
    }

    package func index() async throws -> [String] {
        try await get("exports/index.txt").body.text.split(separator: "\n").map(String.init)
    }

    /// Every file that the index lists, checked as a device would.
    package func exports() async throws -> [ExportContents] {
        let trust = ExportTrust.keys(try await stage.service.keys.ring().list.keys)
        var files: [ExportContents] = []
        for path in try await index() {
            files.append(try await ExportFile(bytes: get(path).body).read(trusting: trust))
        }
        return files
    }
}
