import CercaBase
import CercaCryptography
import CercaProtobuf
import CercaSupport
import CercaZip
import Foundation
import GAEN
import Testing

struct ExportReadingTests {
    private let random = RandomSource(seed: 3)
    private let signer = ExportSigner(id: "262", version: "v1", key: SigningKey())
    private var trust: ExportTrust { .key(signer.key.verifyingKey) }

    private func export(keys count: Int) -> Export {
        let keys = (0..<count).map { index in
            let key = TemporaryKey(day: UTCDay(number: 19_000 + index % 14), random: random)
            return DiagnosisKey(
                key: key.ending(with: key.start.advanced(by: index % 200)), transmissionRisk: index % 9,
                reportType: ReportType(rawValue: index % 7), daysSinceOnset: index % 3 == 0 ? nil : index % 29 - 14,
                variant: index % 2 == 0 ? nil : index % 5)
        }
        return Export(
            start: Instant(seconds: 7200), end: Instant(seconds: 14_400), region: "MX", keys: Array(keys.dropFirst(3)),
            revisedKeys: Array(keys.prefix(3)))
    }

    private func problem(_ file: ExportFile) -> String {
        failureMessage { try file.read(trusting: .unchecked) }
    }

    @Test func `a file of several windows comes back sorted, from a path or from bytes`() throws {
        let written = export(keys: 20_000)
        let folder = try TemporaryFolder()
        let zip = try written.zip(signedBy: [signer])
        try File.write(zip, to: folder.path("no-extension"))
        try File.write(written.contents(naming: [signer]), to: folder.path("export.bin"))
        let read = try ExportFile(path: folder.path("no-extension")).read(trusting: trust)
        #expect(Set(read.keys) == Set(written.keys) && read.summary.keyCount == written.keys.count)
        #expect(Set(read.revisedKeys) == Set(written.revisedKeys) && read.summary.revisedKeyCount == 3)
        let inOrder = Swift.zip(read.keys, read.keys.dropFirst()).allSatisfy {
            $0.key.bytes.lexicographicallyPrecedes($1.key.bytes)
        }
        #expect(inOrder)
        #expect(read.summary.start == written.start && read.summary.end == written.end && read.summary.region == "MX")
        #expect(try ExportFile(bytes: zip).inspect(trusting: trust) == read.summary)
        let bare = try ExportFile(path: folder.path("export.bin")).inspect(trusting: trust)
        #expect(bare.keyCount == written.keys.count && bare.signature == .missing)
    }

    @Test func `odd keys are skipped and counted, and the rest are kept`() throws {
        var odd = HandmadeExport()
        let bytes = random.bytes(16)
        odd.addKey(bytes)
        odd.addKey(bytes, period: 0, reportType: 77)
        odd.fields.write(50, fixed64: 1)
        odd.addKey(bytes, start: Int64(Int32.max), period: 1)
        for length in [0, 15, 17] { odd.addKey(random.bytes(length)) }
        for period: Int64 in [-1, 145] { odd.addKey(bytes, period: period) }
        odd.addKey(bytes, start: -1)
        let read = try HandmadeExport.file(odd.contents).read(trusting: .unchecked)
        #expect(read.keys.map(\.key.period) == [144, 144, 1])
        #expect(read.keys.allSatisfy { $0.reportType == nil && $0.key.bytes == bytes })
        #expect(read.summary.skippedKeys == 6)
    }

    @Test func `a file with nothing but its header can be read`() throws {
        let summary = try HandmadeExport.file(HandmadeExport.header).inspect(trusting: .unchecked)
        #expect(summary.keyCount == 0 && summary.start == nil && summary.region == nil)
    }

    @Test func `what is not an export says so`() throws {
        #expect(problem(ExportFile(bytes: [], name: "a.zip")) == "a.zip is empty")
        #expect(problem(ExportFile(bytes: Array("<html>".utf8))).contains("not a zip file"))
        #expect(problem(ExportFile(bytes: try ZipArchive.write([("in/export.bin", [1])]))).contains("no export.bin"))
        #expect(problem(try HandmadeExport.file(Array("EK Export v2    ".utf8))).contains("does not begin"))
        #expect(problem(ExportFile(path: try TemporaryFolder().path("absent"))).contains("No such file"))
    }

    @Test func `a truncated zip or export.bin is refused`() throws {
        let zip = try export(keys: 5).zip(signedBy: [signer])
        for length in 1..<zip.count {
            #expect(problem(ExportFile(bytes: Array(zip.prefix(length)))).contains("cut short"), "\(length)")
        }
        let cut = Array(export(keys: 5).contents(naming: []).dropLast())
        #expect(
            problem(try HandmadeExport.file(cut)) == "a.zip is damaged or was altered: the protobuf data is cut short")
    }

    @Test(arguments: [(65_536, true), (65_537, false), (1_000_000, false)])
    func `a field may be as large as its limit wherever it falls`(size: Int, fits: Bool) throws {
        for filler in [0, 3, 4] {
            var file = HandmadeExport()
            for _ in 0..<filler { file.fields.write(20, bytes: [UInt8](repeating: 0, count: 60_000)) }
            file.fields.write(20, bytes: [UInt8](repeating: 0, count: size))
            file.addKey(random.bytes(16))
            let message = problem(ExportFile(bytes: file.contents))
            #expect(fits ? message.isEmpty : message.contains("limit of 65,536 bytes"))
        }
    }

    @Test func `an oversized file is refused before it is read`() throws {
        var zip = try ZipArchive.write([("export.bin", HandmadeExport.header)])
        let directory = try #require(zip.firstRange(of: [0x50, 0x4B, 1, 2])).lowerBound
        // The top byte of the inflated size, as the directory declares it.
        zip[directory + 27] = 0x40
        #expect(problem(ExportFile(bytes: zip)).contains("inflates to more than the limit of 268,435,456 bytes"))
        let folder = try TemporaryFolder()
        try File.write(HandmadeExport.header, to: folder.path("sparse"))
        try #require(truncate(folder.path("sparse"), ExportFile.byteLimit + 1) == 0)
        #expect(problem(ExportFile(path: folder.path("sparse"))).contains("larger than the limit"))
        let padded = try HandmadeExport.file(HandmadeExport.header, signatures: [UInt8](repeating: 0, count: 70_000))
        #expect(problem(padded).contains("limit of 65,536 bytes"))
    }

    @Test func `no mutation traps, or passes the signature check with other keys`() throws {
        let written = export(keys: 8)
        let (zip, contents) = (try written.zip(signedBy: [signer]), written.contents(naming: [signer]))
        let original = try ExportFile(bytes: zip).read(trusting: trust)
        let signatures = HandmadeExport.signature(signer.key.sign(contents).der)
        for _ in 0..<400 {
            let files = [
                ExportFile(bytes: random.mutate(zip)),
                try HandmadeExport.file(random.mutate(contents), signatures: signatures),
                try HandmadeExport.file(contents, signatures: random.mutate(signatures)),
            ]
            for file in files { #expect((try? file.read(trusting: trust)) ?? original == original) }
        }
    }
}
