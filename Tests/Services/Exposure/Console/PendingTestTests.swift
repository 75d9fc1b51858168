import CercaAccounts
import CercaBase
import CercaExposure
import CercaExposureAPI
import CercaHTTPTypes
import CercaQRWriter
import CercaStorage
import CercaSupport
import DP3T
import Testing

struct PendingTestTests {
    @Test(arguments: Engine.allCases)
    func `of staff who race to confirm one wins, and the key is published once`(engine: Engine) async throws {
        let clinic = try await Clinic(engine)
        let link = clinic.newLink()
        let path = try await clinic.register(link)
        #expect(try await clinic.release().isEmpty)
        async let (one, two, three) = (clinic.decide(path), clinic.decide(path), clinic.decide(path))
        #expect(try await [one, two, three].map(\.code).sorted() == [303, 404, 404])
        #expect(try await clinic.release() == [link.key])
        try await clinic.decide(clinic.register(link))
        #expect(try await clinic.release().isEmpty)
    }

    @Test(arguments: Engine.allCases)
    func `a key that is also reported with a code is published once`(engine: Engine) async throws {
        let clinic = try await Clinic(engine)
        let (early, late) = (clinic.newLink(), clinic.newLink())
        let paths = [try await clinic.register(early), try await clinic.register(late)]
        #expect(try await clinic.upload(early.key, code: clinic.issue().digits) == .ok)
        #expect(try await clinic.release() == [early.key])
        for path in paths { #expect(try await clinic.decide(path) == .seeOther) }
        #expect(try await clinic.upload(late.key, code: clinic.issue().digits) == .ok)
        #expect(try await clinic.release() == [late.key])
    }

    @Test func `an aged key gives way to a later one, unless it was reported`() async throws {
        let clinic = try await Clinic()
        let (link, reported) = (clinic.newLink(daysAgo: 15), clinic.newLink(daysAgo: 15))
        let paths = [try await clinic.register(link), try await clinic.register(reported)]
        try await clinic.upload(reported.key, code: clinic.issue().digits)
        _ = try await clinic.release()
        let staff = try await clinic.later(by: .days(10))
        for path in paths { try await staff.post(path + "/result", ["result": "positive"]) }
        #expect(try await clinic.release() == [link.key.advanced(to: clinic.today.advanced(by: -20))])
    }

    @Test(arguments: Engine.allCases)
    func `a negative result or 14 days erases a test`(engine: Engine) async throws {
        let clinic = try await Clinic(engine)
        let (negative, forgotten) = (
            try await clinic.register(clinic.newLink()), try await clinic.register(clinic.newLink())
        )
        #expect(try await clinic.decide(negative, "maybe") == .badRequest)
        #expect(try await clinic.decide(negative, "negative") == .seeOther)
        let staff = try await clinic.later(by: .days(14) - .seconds(1))
        try await clinic.site.runJobs()
        #expect(try await clinic.database.dump()["pending_tests"]?.count == 1)
        clinic.site.clock.advance(by: .seconds(1))
        #expect(try await staff.post(forgotten + "/result", ["result": "positive"]).status == .notFound)
        try await clinic.site.runJobs()
        let dump = try await clinic.database.dump()
        #expect(["pending_tests", "pending_keys", "published_keys"].allSatisfy { dump[$0] == [] })
    }

    @Test(arguments: ["newrecord?dateKey", "newRecord?datekey"])
    func `the original's link reaches the form through sign-in, with the key in no later address`(spelling: String)
        async throws
    {
        let clinic = try await Clinic()
        let key = try #require(DayKey(day: clinic.today, bytes: [UInt8](repeating: 0xFB, count: 32)))
        let browser = clinic.site.stranger()
        let query = "=\(key.day.start.milliseconds)&key=\(key.bytes.base64)&uuid=\(clinic.newLink().id)"
        let form = try #require(await browser.get("/admin/console/" + spelling + query).location)
        #expect(try await browser.get(form).location == "/account/sign-in?next=%2Fadmin%2Fconsole%2Ftests%2Fnew")
        clinic.staff.cookies.withLock { $0.merge(browser.cookies.current) { $1 } }
        let saved = try await clinic.staff.post(form, ["ticket": clinic.ticket() ?? "", "name": "Ana", "test": "1"])
        try await clinic.decide(#require(saved.location))
        #expect(try await clinic.release() == [key])
    }

    @Test func `a form keeps its own scan, and a bad or old scan leaves none`() async throws {
        let clinic = try await Clinic()
        let link = clinic.newLink()
        try await clinic.staff.get(link.url(at: ""))
        let ticket = try #require(await clinic.ticket())
        try await clinic.staff.get("/admin/console/newrecord?key=short")
        #expect(try await clinic.ticket() == nil)
        try await clinic.staff.get(clinic.newLink().url(at: ""))
        let saved = try await clinic.staff.post(
            "/admin/console/tests/new", ["ticket": ticket, "name": "A", "test": "1"])
        #expect(try await clinic.submit(link).status == .conflict)
        #expect(try await clinic.ticket() != nil)
        clinic.site.clock.advance(by: .minutes(15))
        #expect(try await clinic.ticket() == nil)
        for age in [-1, 21] {
            try await clinic.staff.get(clinic.newLink(daysAgo: age).url(at: ""))
            #expect(try await clinic.staff.get("/admin/console/tests/new").text.contains("20 days"))
        }
        try await clinic.decide(#require(saved.location))
        #expect(try await clinic.release() == [link.key])
    }

    @Test func `a plain PNG is read without scripts, and other files are explained`() async throws {
        let clinic = try await Clinic()
        func send(_ file: [UInt8]) async throws -> String {
            try await clinic.staff.post("/admin/console/tests/scan", files: ["picture": file]).text
        }
        #expect(try await send(Array("GIF89a".utf8)).contains("Save it as PNG"))
        #expect(try await send(QRCode("https://example.org").png()).contains("not a patient"))
        #expect(try await clinic.ticket() == nil)
        _ = try await send(QRCode(clinic.newLink().url(at: "https://example.org")).png())
        #expect(try await clinic.ticket() != nil)
    }

    @Test func `under GAEN the console points to codes`() async throws {
        let clinic = try await Clinic(flags: ["--protocol", "gaen"])
        for page in ["", "/scan", "/new"] {
            #expect(try await clinic.staff.get("/admin/console/tests" + page).text.contains("has no QR codes"))
        }
        let service: ExposureService = try clinic.site.service()
        await #expect(throws: (any Error).self) {
            try await service.pendingTests.register(clinic.newLink(), name: "A", testID: "1", by: .operatorShell)
        }
    }

    @Test func `a laboratory's program registers and confirms with a token`() async throws {
        let clinic = try await Clinic()
        let token = try await clinic.site.accounts.makeToken(
            for: #require(clinic.staff.account).id, name: "lab", service: "exposure", lasting: .days(1),
            by: .operatorShell)
        func call(_ path: String, _ fields: [String: String]? = nil) async throws -> (status: Int, text: String) {
            let reply = try await clinic.site.stranger().send(
                "/admin/console/api/tests" + path,
                headers: ["Authorization": "Bearer " + token, "Accept": "*/*", "Content-Type": "application/json"],
                body: fields.map { try JSON.encode($0) })
            return (reply.status.code, reply.text)
        }
        let link = clinic.newLink()
        #expect(try await call("", ["link": "?key=1", "name": "Ana", "testID": "7"]).status == 400)
        let stale = clinic.newLink(daysAgo: 21).url(at: "")
        #expect(try await call("", ["link": stale, "name": "Ana", "testID": "7"]).text.contains("20 days"))
        let made = try await call("", ["link": link.url(at: ""), "name": "Ana", "testID": "7"])
        let id = try #require(JSON.decode([String: String].self, from: Array(made.text.utf8))["id"])
        #expect(try await call("").text.contains(#""id":"\#(id)","name":"Ana","testID":"7""#))
        #expect(try await call("/\(id)/result", ["result": "positive"]).status == 200)
        #expect(try await clinic.release() == [link.key])
    }
}
