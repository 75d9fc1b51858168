import CercaBase
import CercaVerificationAPI
import DP3T

// The original apps and their manual spell these fields in several ways, and all of them are read.
extension KeyUpload {
    /// Reads the body of `POST /v1/exposed`.
    package init(single body: [UInt8], now: Instant) throws(Failure) {
        try self.init(entries: [JSON.decode(Entry.self, from: body)], body: body, now: now)
    }

    /// Reads the body of `POST /v1/exposedlist`.
    package init(list body: [UInt8], now: Instant) throws(Failure) {
        struct List: Decodable { let exposedKeys: [Entry] }
        let entries = try JSON.decode(List.self, from: body).exposedKeys
        guard (1...Self.keyLimit).contains(entries.count) else {
            throw Failure("exposedKeys must hold from 1 to \(Self.keyLimit) keys")
        }
        try self.init(entries: entries, body: body, now: now)
    }

    private init(entries: [Entry], body: [UInt8], now: Instant) throws(Failure) {
        let keys = entries.compactMap { $0.dayKey(now: now) }
        let faults = entries.flatMap { $0.faults(now: now) }
        guard faults.isEmpty else { throw Failure(faults.joined(separator: "; ")) }
        let envelope = try JSON.decode(Envelope.self, from: body)
        self.init(keys: keys, code: envelope.code, isFake: envelope.isFake)
    }
}

private struct Entry: Decodable {
    let prefix: String
    let bytes: [UInt8]?
    let date: Instant?

    init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: KeyUpload.Field.self)
        prefix = decoder.codingPath.isEmpty ? "" : decoder.fieldName + "."
        bytes = [UInt8](base64: try fields.decode(String.self, forKey: .key))
        let text = try? fields.decode(String.self, forKey: .keyDate)
        let number = (try? fields.decode(Int64.self, forKey: .keyDate)) ?? text.flatMap { Int64($0) }
        date = number.map(Instant.init(milliseconds:)) ?? text.flatMap { UTCDay($0) }?.start
    }

    /// Only the day is kept: a time of day could tell one uploader from another.
    func dayKey(now: Instant) -> DayKey? {
        DayKey(day: (date ?? now).day, bytes: bytes ?? [])
    }

    func faults(now: Instant) -> [String] {
        var faults: [String] = []
        if bytes?.count != DayKey.length {
            let found = bytes.map { "it has \($0.count.counting("byte"))" } ?? "it is not base64"
            // The first words are the original server's.
            faults.append("No valid base64 key: \(prefix)key must be standard base64 of 32 bytes, but \(found)")
        }
        if date.map((now - KeyUpload.oldestKey...now).contains) != true {
            faults.append(
                "\(prefix)keyDate must be Unix time in milliseconds, or YYYY-MM-DD, from 21 days ago until now")
        }
        return faults
    }
}

private struct Envelope: Decodable {
    let code: VerificationCode?
    let isFake: Bool

    init(from decoder: any Decoder) throws {
        struct AuthData: Decodable { let value: String? }
        let fields = try decoder.container(keyedBy: KeyUpload.Field.self)
        let bare = try? fields.decode(String.self, forKey: .authData)
        let text = try bare ?? fields.decodeIfPresent(AuthData.self, forKey: .authData)?.value ?? ""
        code = VerificationCode(text) ?? [UInt8](base64: text).flatMap { VerificationCode($0.text) }

        let number = (try? fields.decode(Int.self, forKey: .fake)).map(String.init)
        let flag = (try? fields.decode(Bool.self, forKey: .fake)).map { $0 ? "1" : "0" }
        guard let fake = number ?? flag ?? (try? fields.decodeIfPresent(String.self, forKey: .fake) ?? "0"),
            fake == "0" || fake == "1"
        else { throw Failure("fake must be 0 or 1") }
        isFake = fake == "1"
    }
}
