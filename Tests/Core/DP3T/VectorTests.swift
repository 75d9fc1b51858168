import CercaBase
import CercaCryptography
import CercaMatching
import CercaSupport
import DP3T
import Foundation
import Testing

/// Published vectors, and outputs recorded from the original Android classes.
struct DP3TVectorTests {
    private struct Vector {
        let fields: [String: Any]

        func get<Value>(_ name: String) throws -> Value { try #require(fields[name] as? Value, "\(name)") }
        func bytes(_ name: String) throws -> [UInt8] { try #require([UInt8](hex: try get(name) as String)) }
        func time(_ name: String) throws -> Instant { Instant(milliseconds: Int64(try get(name) as Int)) }
        func list(_ name: String) throws -> [Vector] { (try get(name) as [[String: Any]]).map(Vector.init) }
        func ephID() throws -> EphID { try #require(EphID(bytes: try bytes("ephid"))) }

        func key() throws -> DayKey {
            let day = fields["key_date_ms"] == nil ? UTCDay(number: 0) : try time("key_date_ms").day
            return try #require(DayKey(day: day, bytes: try bytes("key")))
        }

        func release() throws -> ReleaseTime {
            try #require(ReleaseTime(milliseconds: try time("batch_release_time_ms").milliseconds))
        }
    }

    @Test(.enabled(if: Environment.hasCorpus, "needs the corpus"))
    func `every vector passes`() throws {
        let file = Data(try File.read(Environment.corpus("dp3t/vectors.json"), limit: 1 << 20))
        let document = Vector(fields: try #require(JSONSerialization.jsonObject(with: file) as? [String: Any]))
        let vectors = try document.list("vectors")
        #expect(!vectors.isEmpty)
        for vector in vectors {
            let name: String = try vector.get("id")
            #expect(try passes(vector), "\(name)")
        }
    }

    private func passes(_ vector: Vector) throws -> Bool {
        switch try vector.get("kind") as String {
        case "ratchet": return try vector.key().next.bytes == vector.bytes("next")
        case "stream_key": return try vector.key().streamKey.bytes == vector.bytes("stream_key")
        case "day_start": return try vector.time("time_ms").day.start == vector.time("day_start_ms")
        case "sha256":
            return try SHA256.hash(Array((vector.get("message_utf8") as String).utf8)) == vector.bytes("digest")
        case "ephids_at":
            let ephIDs = try vector.key().ephIDs
            return try (vector.get("ephids") as [String: String]).allSatisfy {
                ephIDs[try #require(Int($0.key))].bytes.hex == $0.value
            }
        case "ephid_set": return try Set(vector.key().ephIDs.map(\.bytes.hex)) == Set(vector.get("ephids") as [String])
        case "membership":
            let key = try vector.key().advanced(to: UTCDay(number: vector.get("days_after_key_date")))
            return try key.ephIDs.contains(vector.ephID()) == vector.get("match")
        case "jws": return try signaturePasses(vector)
        case "batch_body": return try batchPasses(vector)
        case "contacts": return try contactsPass(vector)
        case "match": return try matchPasses(vector)
        default: return false
        }
    }

    private func signaturePasses(_ vector: Vector) throws -> Bool {
        let key = try VerifyingKey(pem: vector.get("public_key_pem"))
        #expect(try VerifyingKey(pem: vector.get("public_key_as_configured")) == key)
        let (header, time): (String, Instant) = try (vector.get("jws"), vector.time("verify_at_ms"))
        guard let signature = try? ResponseSignature(header: header, key: key, at: time) else {
            return try !vector.get("valid")
        }
        let claims = try JSONSerialization.data(withJSONObject: vector.get("claims") as [String: Any])
        return try vector.get("valid") && signature == JSON.decode(ResponseSignature.self, from: Array(claims))
    }

    private func batchPasses(_ vector: Vector) throws -> Bool {
        let batch = try Batch(releaseTime: vector.release(), keys: vector.list("exposed").map { try $0.key() })
        let signature = ResponseSignature(body: batch.protobuf, issued: batch.releaseTime.instant, lifetime: .zero)
        return try batch.protobuf == vector.bytes("body") && Batch(protobuf: vector.bytes("body")) == batch
            && signature.contentHash == vector.get("content_hash")
    }

    private func contactsPass(_ vector: Vector) throws -> Bool {
        let handshakes = try vector.list("handshakes").map {
            try Handshake(
                time: $0.time("time_ms"), ephID: $0.ephID(), transmitPower: Int8($0.get("tx") as Int),
                rssi: Int8($0.get("rssi") as Int))
        }
        let found = ExposureRules().contacts(from: handshakes).filter { $0.nearWindows > 0 }
        let expected = try vector.list("contacts").map {
            try "\($0.time("date_ms")) \($0.bytes("ephid")) \($0.get("windows") as Int)"
        }
        return found.map { "\($0.date) \($0.ephID.bytes) \($0.nearWindows)" }.sorted() == expected.sorted()
    }

    private func matchPasses(_ vector: Vector) throws -> Bool {
        let contacts = try vector.list("contacts").map {
            try Contact(date: $0.time("date_ms"), ephID: $0.ephID(), nearWindows: 1, heardWindows: 1)
        }
        let batch = try Batch(releaseTime: vector.release(), keys: [vector.key()])
        let matched = ContactMatcher(contacts: contacts).matches(in: batch).flatMap(\.contacts)
        return try contacts.indices.filter { matched.contains(contacts[$0]) } == vector.get("matched_indexes")
    }
}
