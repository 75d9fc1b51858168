import CercaBase
import CercaCryptography
import CercaSupport
import CercaZip
import GAEN
import Testing

struct ExportSignatureTests {
    private let signer = ExportSigner(id: "262", version: "v1", key: SigningKey())
    private let export = Export(
        start: Instant(seconds: 7200), end: Instant(seconds: 14_400), region: "DE",
        keys: [DiagnosisKey(key: TemporaryKey(day: UTCDay(number: 19_000)), daysSinceOnset: -2)])

    private var contents: [UInt8] { export.contents(naming: [signer]) }
    private var trust: ExportTrust { .keys([trusted(signer)]) }

    private func trusted(_ signer: ExportSigner) -> TrustedKey {
        TrustedKey(id: signer.id, version: signer.version, key: signer.key.verifyingKey)
    }

    private func problem(signatures: [UInt8]?, over other: [UInt8]? = nil) throws -> String {
        let file = try HandmadeExport.file(other ?? contents, signatures: signatures)
        #expect(try file.read(trusting: .unchecked).keys.count == 1)
        return failureMessage { try file.read(trusting: trust) }
    }

    @Test func `during a rotation either key verifies the file, but only under its own name`() throws {
        let newer = ExportSigner(id: "262", version: "v2", key: SigningKey())
        let file = ExportFile(bytes: try export.zip(signedBy: [newer, signer]))
        for one in [signer, newer] {
            #expect(try file.inspect(trusting: .keys([trusted(one)])).signature == .valid)
            #expect(try file.inspect(trusting: .key(one.key.verifyingKey)).signature == .valid)
        }
        for (version, message) in [("v2", "another key"), ("v3", #"not trusted: "262" version "v2""#)] {
            let misnamed = TrustedKey(id: "262", version: version, key: signer.key.verifyingKey)
            #expect(failureMessage { try file.read(trusting: .keys([misnamed])) }.contains(message))
        }
        #expect(try file.inspect(trusting: .keys([])).signature == .invalid)
        #expect(try file.inspect(trusting: .unchecked).signature == .unchecked)
    }

    @Test func `a file with a bad signature can be read but not trusted`() throws {
        let der = signer.key.sign(contents).der
        let good = HandmadeExport.signature(der)
        #expect(try problem(signatures: good) == "")
        #expect(try problem(signatures: nil) == "a.zip cannot be trusted: it has no signature")
        #expect(try problem(signatures: []) == "a.zip cannot be trusted: it has no signature")
        #expect(try problem(signatures: good, over: contents + [0x78, 1]).contains("it was altered"))
        #expect(try problem(signatures: HandmadeExport.signature([1, 2, 3])).contains("it was altered"))
        #expect(try problem(signatures: [0xFF]).contains("export.sig cannot be read"))
        #expect(try problem(signatures: good + good).contains("2 signatures but names 1 signer"))
        #expect(try problem(signatures: (0...10).flatMap { _ in good }).contains("limit of 10 signatures"))
        #expect(try problem(signatures: HandmadeExport.signature(der, batch: 2)).contains("batch number"))
        #expect(
            try problem(signatures: HandmadeExport.signature(der, algorithm: "ECDSA")).contains("unknown algorithm"))
    }

    @Test func `a file needs from one to ten signers`() {
        for count in [0, 11] {
            #expect(
                failureMessage { try export.zip(signedBy: Array(repeating: signer, count: count)) }.contains("1 to 10"))
        }
    }

    @Test func `openssl accepts our signature, and we accept its SHA-512 one`() async throws {
        let folder = try TemporaryFolder()
        let (bin, der) = (folder.path("export.bin"), folder.path("signature"))
        let archive = try ZipArchive(bytes: export.zip(signedBy: [signer]), name: "a.zip")
        let entries = try archive.entries.map { try archive.contents(of: $0, limit: 1 << 10) }
        #expect(archive.entries.map(\.name) == ["export.bin", "export.sig"])
        // The signature is the last field, after the batch size and its own tag and length.
        let start = try #require(entries[1].firstRange(of: [0x18, 1, 0x22])).upperBound + 1
        try File.write(entries[0], to: bin)
        try File.write(Array(entries[1][start...]), to: der)
        try File.write(Array(signer.key.pem.utf8), to: folder.path("key"))
        _ = try await Program("openssl", "dgst", "-sha256", "-prverify", folder.path("key"), "-signature", der, bin)
            .output()

        _ = try await Program("openssl", "dgst", "-sha512", "-sign", folder.path("key"), "-out", der, bin).output()
        let theirs = try File.read(der, limit: 1 << 10)
        #expect(try problem(signatures: HandmadeExport.signature(theirs, algorithm: "1.2.840.10045.4.3.4")) == "")
        #expect(try problem(signatures: HandmadeExport.signature(theirs)).contains("it was altered"))
    }
}
