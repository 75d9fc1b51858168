import CercaBase
import CercaHTTPClient
import CercaHTTPTypes
import CercaLibMicroHTTPD
import CercaZip
import Testing

/// What the fuzzers of `Tests/Fuzz/Core` have found.
struct CoreFindingsTests {
    @Test func `an address or a URL does not end at a NUL`() {
        #expect(IPAddress("fd0::\0/8") == nil && IPAddress("127.0.0.1\0x") == nil && IPNetwork("::1\0/8") == nil)
        #expect(throws: Failure.self) { try ServerURL("https://cerca.example\0.other.example") }
    }

    @Test func `an HTTP date's year has four digits`() {
        #expect(Instant(httpDate: "Wed, 01 Mar 0113 09:30:00 GMT")?.httpDate == "Wed, 01 Mar 0113 09:30:00 GMT")
    }

    @Test func `the name of a field holds no NUL`() {
        #expect(throws: Failure.self) { try Form(encoded: "a%00=1".utf8) }
    }

    @Test(arguments: ["name=\"f\0\"; filename=\"a.csv\"", "name=\"f\"; filename=\"a\0.csv\""])
    func `the name of a file holds no NUL`(names: String) {
        let body = "--B\r\nContent-Disposition: form-data; \(names)\r\n\r\nx\r\n--B--"
        #expect(throws: Failure.self) { try Form(multipart: Array(body.utf8), boundary: "B") }
    }

    /// In a process of its own, where nothing else allocates.
    @Test func `empty entries of a zip leak nothing`() async {
        await #expect(processExitsWith: .success) {
            let files = (0..<100).map { (name: "\($0)", contents: [UInt8]()) }
            func bytesInUse() throws -> Int {
                for _ in 0..<20 { _ = try ZipArchive.write(files) }
                return Int(mallinfo2().uordblks)
            }
            let (before, after) = try (bytesInUse(), bytesInUse())
            #expect(after - before < 16_000)
        }
    }
}
