import CercaBase
import CercaSupport
import CercaZip
import Testing

struct ZipArchiveTests {
    private let contents = RandomSource(seed: 12).bytes(300) + repeatElement(7, count: 70_000)

    private func zipped() throws -> [UInt8] { try ZipArchive.write([("año.bin", contents)]) }

    private func read(_ bytes: [UInt8], limit: Int = 1 << 20) throws -> [[UInt8]] {
        let archive = try ZipArchive(bytes: bytes, name: "a.zip")
        return try archive.entries.map { try archive.contents(of: $0, limit: limit) }
    }

    /// Changes a field in the entry's own header and in the directory, where it is two bytes further on.
    private func patched(at offset: Int, with value: [UInt8]) throws -> [UInt8] {
        var bytes = try zipped()
        let directory = try #require(bytes.firstRange(of: [0x50, 0x4B, 1, 2])).lowerBound
        for start in [offset, directory + offset + 2] {
            bytes.replaceSubrange(start..<start + value.count, with: value)
        }
        return bytes
    }

    @Test func `files come back in order`() throws {
        let bytes = try ZipArchive.write([("b", contents), ("a/empty", [])])
        #expect(try ZipArchive(bytes: bytes, name: "a.zip").entries.map(\.name) == ["b", "a/empty"])
        #expect(try read(bytes) == [contents, []])
    }

    @Test func `a zip is dated 1980, so it is the same whenever it is written`() throws {
        #expect(try zipped()[10..<14] == [0, 0, 0x21, 0])
        #expect(try zipped() == zipped())
    }

    @Test func `an entry streams into the free end of a buffer`() throws {
        let folder = try TemporaryFolder()
        try File.write(zipped(), to: folder.path("a.zip"))
        let archive = try ZipArchive(path: folder.path("a.zip"))
        let reader = try archive.open(#require(archive.entry(named: "año.bin")), limit: contents.count)
        var buffer = [UInt8](repeating: 9, count: 1000)
        var streamed: [UInt8] = []
        while case let count = try reader.read(into: &buffer, at: 2), count > 0 { streamed += buffer[2..<2 + count] }
        #expect(streamed == contents)
        #expect(buffer.prefix(2) == [9, 9])
    }

    @Test func `a bomb is refused whether or not it admits its size`() {
        #expect(failureMessage { try read(zipped(), limit: 1000) }.contains("limit of 1,000 bytes"))
        #expect(failureMessage { try read(patched(at: 22, with: [1, 0, 0, 0]), limit: 1000) }.contains("damaged"))
    }

    @Test func `each fault is named`() {
        #expect(failureMessage { try read(zipped().dropLast(30)) }.contains("cut short"))
        #expect(failureMessage { try read(patched(at: 14, with: [1, 2, 3, 4])) }.contains("checksum"))
        #expect(failureMessage { try read(patched(at: 6, with: [1])) }.contains("encrypted"))
        #expect(failureMessage { try read([]) } == "a.zip is empty")
        #expect(failureMessage { try ZipArchive(path: "/missing/a.zip") }.hasPrefix("cannot read /missing/a.zip"))
    }

    @Test func `two entries cannot share a name`() throws {
        #expect(throws: Failure.self) { try ZipArchive.write([("a", []), ("a", [])]) }
        let bytes = try ZipArchive.write([("first", [1]), ("other", [2])]).replacing("other".utf8, with: "first".utf8)
        #expect(failureMessage { try read(bytes) }.contains("two entries"))
    }

    @Test func `damage never gives other contents`() throws {
        let random = RandomSource(seed: 13)
        let original = try zipped()
        for _ in 0..<300 {
            #expect(((try? read(random.mutate(original))) ?? []).allSatisfy { $0 == contents })
        }
    }
}
