import CercaBase
import CercaFuzzKit
import CercaVerificationAPI
import DP3T
import GAEN

@testable import CercaCryptography
@testable import CercaExposureAPI

private let signingKey = SigningKey()
private let claims = ["iss": "cerca"]
private let key = [UInt8](repeating: 0xFB, count: 32).base64

private let keyList = SigningKeyList(
    revision: 1, keys: [TrustedKey(id: "334", version: "v1", key: signingKey.verifyingKey)], dp3tKeys: [], revoked: [])
private let configuration = AuthorityConfiguration(
    name: "A", adviceURL: nil, protocol: .gaen, healthAuthorityID: "a", deviceAPIKey: "k", rules: ExposureRules(),
    risk: .standard, expiry: fuzzingTime)

/// Whatever an authority signs reaches the parsers, so the input is signed here.
private func signed(_ claims: [UInt8]) throws -> String {
    let text = #"{"alg":"ES256","kid":"v1","typ":"JWT"}"#.bytes.base64URL + "." + claims.base64URL
    return text + "." + signingKey.sign(text.bytes).raw.base64URL
}

let credentialTargets: [FuzzTarget] = [
    FuzzTarget(
        "stored-values",
        sources: ["Core/Protocol/GAEN/Keys/TemporaryKey.swift", "Core/APIs/VerificationAPI/VerificationCode.swift"],
        seeds: [
            #"["123 456 789 012"]"#.bytes,
            try JSON.encode([TemporaryKey(day: fuzzingTime.day, random: RandomSource(seed: 1))]),
        ]
    ) { input in
        try acceptedByAny(
            try? JSON.decode([VerificationCode].self, from: input), try? JSON.decode([TemporaryKey].self, from: input))
    },
    FuzzTarget(
        "authority", sources: ["Core/APIs/ExposureAPI/Authority"],
        seeds: [try JSON.encode(keyList) + [0] + JSON.encode(configuration)]
    ) { input in
        let (root, parts) = (signingKey.verifyingKey, input.parts(2))
        let document = try AuthorityDocument(
            rootKey: root, keyList: signed(parts[0]), endorsements: [], configuration: signed(parts[1]))
        roundTrip(try document.profile(fingerprint: root.fingerprint, at: fuzzingTime)) {
            try JSON.decode(AuthorityProfile.self, from: JSON.encode($0))
        }
    },
    FuzzTarget(
        "jwt", sources: ["JWT", "ECDSASignature"].map { "Core/Protocol/Cryptography/\($0).swift" },
        seeds: [try JWT.sign(claims, with: signingKey, keyID: "v1").bytes]
    ) { input in
        let found = try? JWT(input.text).claims([String: String].self, verifiedBy: signingKey.verifyingKey)
        require(found == nil || found == claims, "only what was signed is verified")
        _ = try JWT(input.text)
    },
    FuzzTarget(
        "keys",
        sources: ["VerifyingKey", "P256Key", "PushEncryption"].map { "Core/Protocol/Cryptography/\($0).swift" },
        seeds: [
            signingKey.verifyingKey.pem.bytes, signingKey.verifyingKey.pem.bytes.base64.bytes, signingKey.pem.bytes,
            signingKey.verifyingKey.point,
        ]
    ) { input in
        try acceptedByAny(
            roundTrip(try? VerifyingKey(pem: input.text)) { try VerifyingKey(pem: $0.pem) },
            try? SigningKey(pem: input.text),
            PushEncryption(receiver: input, authentication: Secret { _ in }))
    },
    FuzzTarget(
        "key-upload", sources: ["Core/APIs/ExposureAPI/DP3T/KeyUpload+Reading.swift"],
        texts: [
            #"{"key":"\#(key)","keyDate":1772323200000,"authData":{"value":"123 456 789 012"},"fake":0}"#,
            #"{"exposedKeys":[{"key":"\#(key)","keyDate":"2026-03-01"}],"authData":"MTIzNDU2Nzg5MDEy","fake":true}"#,
        ]
    ) { input in
        let upload = try (try? KeyUpload(single: input, now: fuzzingTime)) ?? KeyUpload(list: input, now: fuzzingTime)
        require(upload.keys.allSatisfy { $0.day <= fuzzingTime.day }, "no key is from the future")
        require((1...KeyUpload.keyLimit).contains(upload.keys.count), "an upload has from 1 to 30 keys")
    },
    .text(
        "links-and-codes",
        sources: [
            "Core/APIs/ExposureAPI/DP3T/PatientLink.swift", "Core/APIs/ExposureAPI/GAEN/ExportName.swift",
            "Core/APIs/VerificationAPI/VerificationCode.swift",
        ],
        seeds: [
            "https://a.example/n?key=\(key)&dateKey=1772323200000&uuid=01234567-89ab-cdef-0123-456789abcdef#x",
            "exports/1772323200-1772330400-00001.zip", "123-456 789 012",
        ]
    ) { text in
        _ = ExportName(text)?.end
        try acceptedByAny(
            roundTrip(try? PatientLink(text)) { try PatientLink($0.url(at: "https://a.example")) },
            roundTrip(VerificationCode(text)) { VerificationCode($0.spaced) }, ExportName(text))
    },
]
