import CercaAccounts
import CercaAccountsAPI
import CercaBase
import CercaHTTPTypes
import CercaStorage
import CercaSupport
import CercaTrackingAPI
import Testing

@testable import CercaTracking

struct NetworkTests {
    @Test(arguments: Engine.allCases)
    func `a superuser makes a network, which never loses its last administrator`(engine: Engine) async throws {
        let site = try await TrackingSite(engine)
        let (chief, first) = (
            try await site.site.visitor(.trackingSuperuser), try await site.site.visitor(email: "a@example.org")
        )
        func new(every seconds: Int) -> NewNetwork {
            NewNetwork(
                settings: NetworkSettings(name: "Buses", intervalSeconds: seconds),
                administrator: Profile(name: "Ada", email: "a@example.org"))
        }
        #expect(try await chief.call("/tracking/api/networks", new(every: 0)).text.contains("intervalSeconds"))
        let made: NetworkOverview = try await chief.json("/tracking/api/networks", new(every: 5))
        try await first.post("/tracking/activate", ["code": site.code(for: "a@example.org")])
        let ada = TrackingSite.Person(
            visitor: first, member: try await first.json("/tracking/api/me", as: Membership.self).member)
        let path = "/tracking/networks/\(made.network.id)/administrators"
        try await chief.post(path, ["name": "Pending", "email": "p@example.org"])
        #expect(try await chief.post("\(path)/\(ada.id)/remove").status == .conflict)
        #expect(try await first.post("/tracking/me/leave").status == .conflict)

        let second = try await site.member(of: ada)
        try await chief.post(path, ["name": "Mo", "email": second.member.email])
        #expect(try await second.visitor.post("/tracking/admin/members/\(ada.id)/remove").status == .forbidden)
        async let one = chief.post("\(path)/\(ada.id)/remove").status.code
        async let other = chief.post("\(path)/\(second.id)/remove").status.code
        #expect(try await [one, other].sorted() == [303, 409])
        let doors = [
            try await first.get("/tracking/admin/members"), try await second.visitor.get("/tracking/admin/members"),
        ]
        #expect(doors.map(\.status.code).sorted() == [200, 403])

        #expect(try await chief.call("/tracking/api/members/\(ada.id)/positions").status == .forbidden)
        try await chief.post("/tracking/networks/\(made.network.id)/remove")
        #expect(try await first.get("/tracking").status == .forbidden)
        #expect(try await chief.json("/tracking/api/networks", as: Slice<NetworkOverview>.self).items.isEmpty)
    }

    @Test func `no route that names a member crosses between networks`() async throws {
        let (site, member, phone) = try await TrackingSite.withPhone()
        let rival = try await site.administrator(network: "Rivals")
        let routes = site.site.host.routes.all.filter {
            $0.pattern.hasPrefix("/tracking") && $0.pattern.contains("members/:id")
        }
        #expect(routes.count >= 15)
        let body = NewDevice(name: "X", hasConsent: true)
        for route in routes {
            let path = route.pattern.replacing(":id", with: "\(member.id)").replacing(
                ":device", with: "\(phone.setUp.id)")
            let reply =
                if route.method == "GET" || path.contains("/api/") {
                    try await rival.visitor.call(path, route.method == "GET" ? nil : body)
                } else {
                    try await rival.visitor.post(path, ["name": "X", "app": "traccar", "hasConsent": "yes"])
                }
            #expect(reply.status == .notFound, "\(route.method) \(route.pattern)")
        }
        #expect(
            try await rival.visitor.json("/tracking/api/admin/members", as: Slice<Member>.self).items.map(\.id) == [
                rival.id
            ])
        let impostor = try await site.site.visitor(.networkAdministrator)
        #expect(try await impostor.get("/tracking/admin/members").location == "/tracking/activate")
    }

    @Test(arguments: Engine.allCases)
    func `removal ends device and API tokens at once, and deletes the history`(engine: Engine) async throws {
        let site = try await TrackingSite(engine)
        let admin = try await site.administrator()
        let member = try await site.member(of: admin)
        let (phone, account) = (try await Phone(of: member, on: site), try #require(member.visitor.account))
        let token = try await site.site.accounts.makeToken(
            for: account.id, name: "tui", service: "tracking", lasting: .days(1), by: .operatorShell)
        func statuses() async throws -> [Int] {
            let headers: HTTPHeaders = ["Authorization": "Bearer \(token)", "Accept": "application/json"]
            return try await [
                phone.report(at: site.clock.now), site.site.stranger().get("/tracking/api/me", headers: headers).status,
                member.visitor.get("/tracking").status,
            ].map(\.code)
        }
        #expect(try await statuses() == [200, 200, 200])
        try await admin.visitor.post("/tracking/admin/members/\(member.id)/remove")
        #expect(try await statuses() == [401, 401, 403])
        #expect(try await site.points(of: member).isEmpty)
    }

    @Test func `someone whose account is deleted stops being followed`() async throws {
        let site = try await TrackingSite()
        let admin = try await site.administrator()
        let phone = try await Phone(of: admin, on: site)
        try await site.site.accounts.remove(#require(admin.visitor.account?.id), by: .operatorShell)
        try await site.site.runJobs()
        #expect(try await phone.report(at: site.clock.now) == .unauthorized)
        #expect(
            try await Networks(site.tracking).overview(of: admin.member.networkID).administrators.map(\.isPending) == [
                true
            ])
    }

    @Test func `profiles are edited and found, but a used address is fixed`() async throws {
        let site = try await TrackingSite()
        let admin = try await site.administrator()
        let (member, pending) = (try await site.member(of: admin), try await site.invite("typo@example.org", by: admin))
        try await member.visitor.post(
            "/tracking/me", ["name": "Íñigo <b>", "phone": "+593 2 555 0100", "language": "pt"])
        let found: Slice<Member> = try await admin.visitor.json("/tracking/api/admin/members?q=inigo")
        #expect(found.items.map(\.phone) == ["+593 2 555 0100"] && found.items.first?.language == .portuguese)
        #expect(try await member.visitor.post("/tracking/me", ["name": "A", "phone": "call me"]).status == .badRequest)
        let renamed: Member = try await member.visitor.json("/tracking/api/me", Profile(name: "Íñigo"))
        #expect(renamed.phone == "+593 2 555 0100")
        let (moved, old) = (Profile(name: "X", email: "new@example.org"), try await site.code(for: pending.email))
        #expect(try await admin.visitor.call("/tracking/api/admin/members/\(member.id)", moved).status == .conflict)
        #expect(try await admin.visitor.call("/tracking/api/admin/members/\(pending.id)", moved).status == .ok)
        #expect(try await site.code(for: "new@example.org") != old)
        #expect(try await site.tracking.outbox.waiting().count == 1)
    }

    @Test(arguments: Engine.allCases)
    func `a table adds all or nobody, and only once`(engine: Engine) async throws {
        let site = try await TrackingSite(engine)
        let admin = try await site.administrator()
        let table =
            "Equipo\nApellidos;Nombre;Correo;Idioma\nÁvila;Ana;ANA@example.org;Español\n;Bo;bo@example.org;\n;Bo;bo@example.org;\n"
        func send(_ text: String, _ query: String = "") async throws -> [Int] {
            let headers: HTTPHeaders = [
                "Content-Type": "text/csv", "X-Form-Token": try await admin.visitor.formToken() ?? "",
            ]
            let reply = try await admin.visitor.send(
                "/tracking/api/admin/member-imports\(query)", headers: headers, body: Array(text.utf8))
            let report = try JSON.decode(MemberImportReport.self, from: reply.body)
            return [
                report.read, report.accepted, report.duplicate, report.rejected,
                try await site.tracking.outbox.waiting().count,
            ]
        }
        #expect(try await send(table, "?dryRun=true") == [3, 2, 1, 0, 0])
        #expect(try await send(table + ";Cy;no address;\n") == [4, 2, 1, 1, 0])
        #expect(try await send(table) == [3, 2, 1, 0, 2])
        #expect(try await send(table) == [3, 0, 3, 0, 2])
        let ana = try await site.tracking.database.read { try $0.member(email: "ana@example.org") }
        #expect(ana.name == "Ana Ávila" && ana.language == .spanish && ana.isPending)
    }
}
