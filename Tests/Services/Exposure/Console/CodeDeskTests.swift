import CercaAccounts
import CercaBase
import CercaExposure
import CercaHTTPTypes
import CercaSupport
import Testing

struct CodeDeskTests {
    @Test(arguments: Engine.allCases)
    func `a code can be found and revoked until it is used`(engine: Engine) async throws {
        let clinic = try await Clinic(engine)
        let (used, revoked, left) = (try await clinic.issue(), try await clinic.issue(), try await clinic.issue())
        #expect(try await clinic.staff.post("/admin/console/codes", ["code": used.digits]).location == used.path)
        let receipt = used.path.suffix(36).prefix(8).uppercased()
        let found = try await clinic.staff.get("/admin/console/codes?q=" + receipt).text
        #expect(found.contains(used.path) && !found.contains(left.path))
        #expect(try await clinic.staff.post(revoked.path + "/revoke").status == .seeOther)
        #expect(try await clinic.upload(clinic.newLink().key, code: revoked.digits) == .forbidden)
        #expect(try await clinic.upload(clinic.newLink().key, code: used.digits) == .ok)
        #expect(try await clinic.staff.post(used.path + "/revoke").status == .conflict)
        let staff = try await clinic.later(by: .days(3))
        try await clinic.site.runJobs()
        for (code, state) in [(used, ">Used<"), (revoked, ">Revoked<"), (left, ">Expired<")] {
            #expect(try await staff.get(code.path).text.contains(state))
        }
    }

    @Test func `the form says what is wrong`() async throws {
        let clinic = try await Clinic()
        _ = try await clinic.issue(reference: "A-1")
        let (today, old) = (clinic.today.description, clinic.today.advanced(by: -29).description)
        let cases = [
            ("likely", today, "", "only a positive test"), ("confirmed", old, "", "Give a date from"),
            ("confirmed", "", "", "One of the two dates"), ("confirmed", today, "a-1", "still works"),
            ("confirmed", today, String(repeating: "x", count: 65), "at most 64"),
        ]
        for (result, day, reference, message) in cases {
            let reply = try await clinic.staff.post(
                "/admin/console/codes/new", ["result": result, "tested": day, "reference": reference])
            #expect(reply.status != .ok && reply.text.contains(message))
        }
    }

    @Test(arguments: Engine.allCases)
    func `a table is issued whole, once, or not at all`(engine: Engine) async throws {
        let clinic = try await Clinic(engine, flags: ["--protocol", "gaen"])
        let service: ExposureService = try clinic.site.service()
        let day = clinic.today
        let good =
            "Folio;Resultado;Fecha\nA1;Positivo;\(day)\n<b>;probable;\(day)\na1;POSITIVO.;\(day.number + 25_569)\n"
        func send(_ table: String, mode: String = "issue") async throws -> (counts: [Int], text: String) {
            let text = try await clinic.staff.post(
                "/admin/console/codes/table", ["mode": mode], files: ["table": Array(table.utf8)]
            ).text
            return (text.matches(of: /<dd>(\d+)<\/dd>/).prefix(4).compactMap { Int($0.1) }, text)
        }
        let refused = try await send(good + "A1;negativo;\(day)\nA3;pendiente;\(day)\nA4;positivo;2001-01-01\n")
        #expect(refused.counts == [6, 2, 1, 3] && refused.text.contains("<li>table, line 5: line 2 has"))
        #expect(try await send(good, mode: "check").counts == [3, 2, 1, 0])
        #expect(try await send("folio,fecha\nA1,\(day)\n").text.contains("cannot be read"))
        #expect(
            try await send("id,result,date\n" + String(repeating: "A,pos,\(day)\n", count: 5001)).text.contains(
                "limit of 5,000"))
        #expect(try await service.holdings().unusedCodes == 0)

        let issued = try await send(good)
        let csv = try #require(issued.text.firstMatch(of: /base64,(.*?)"/).flatMap { [UInt8](base64: $0.1) }).text
        #expect(issued.counts == [3, 2, 1, 0] && issued.text.contains("<dd>&lt;b&gt;</dd>"))
        let code = try #require(csv.firstMatch(of: /A1,([\d ]{15}),.*?,confirmed,/)).1
        #expect(try await send(good).counts == [3, 0, 3, 0])
        #expect(try await clinic.upload(clinic.newLink().key, code: String(code)) == .ok)
        #expect(try await clinic.staff.get("/admin/console/codes").text.contains("Revoked") == false)
        #expect(try await send(good, mode: "replace").counts == [3, 2, 1, 0])
        #expect(try await clinic.staff.get("/admin/console/codes").text.contains("Revoked"))
    }

    @Test(arguments: Engine.allCases)
    func `daily counts outlast their rows unchanged, for a year`(engine: Engine) async throws {
        let clinic = try await Clinic(engine)
        let expected = #"{"day":"\#(clinic.today)","issued":3,"published":2,"used":1}"#
        let codes = [try await clinic.issue(), try await clinic.issue(), try await clinic.issue()]
        try await clinic.upload(clinic.newLink().key, code: codes[0].digits)
        try await clinic.staff.post(codes[1].path + "/revoke")
        try await clinic.decide(clinic.register(clinic.newLink()))
        _ = try await clinic.release()
        for days in [0, 3, 11, 1, 10] {
            let staff = try await clinic.later(by: .days(days))
            try await clinic.site.runJobs()
            #expect(try await staff.get("/admin/console/api/activity?days=30").text.contains(expected))
        }
        #expect(try await clinic.database.dump()["issued_codes"] == [])
        clinic.site.clock.advance(by: .days(341))
        try await clinic.site.runJobs()
        let dump = try await clinic.database.dump()
        #expect(dump["daily_counts"] == [] && dump["audit"] == [])
    }

    @Test func `administrators alone change the risk configuration and API keys`() async throws {
        let clinic = try await Clinic()
        let (admin, service) = (
            try await clinic.site.visitor(.healthAdministrator), try clinic.site.service(ExposureService.self)
        )
        let (risk, keys) = ("/admin/console/settings/risk", "/admin/console/settings/api-keys")
        for path in [risk, keys] { #expect(try await clinic.staff.post(path).status == .forbidden) }
        #expect(try await admin.post(risk, ["configuration": #"{"warningScore": 1}"#]).text.contains("is not a field"))
        try await admin.post(risk, ["configuration": #"{"warningDailyScore": 1234}"#])
        #expect(try await service.publicity.riskConfiguration().json.text.contains("1234"))

        let made = try await admin.post(keys, ["name": "Lab", "role": "admin"]).text
        let key = String(try #require(made.firstMatch(of: /<pre>(\w+)/)).1)
        func issue() async throws -> HTTPStatus {
            let body = #"{"testType": "confirmed", "testDate": "\#(clinic.today)"}"#
            return try await clinic.site.stranger().send(
                "/api/issue", headers: ["X-API-Key": key], body: Array(body.utf8)
            ).status
        }
        #expect(try await issue() == .ok)
        try await admin.post(String(#require(await admin.get(keys).text.firstMatch(of: /action="([^"]*revoke)"/)).1))
        #expect(try await issue() == .unauthorized)
        #expect(try await clinic.actions().count == 3)
    }
}
