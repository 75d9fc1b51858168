import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusDemo
import CercaSupport
import Testing

struct SampleCampusTests {
    /// On every page and API route that a role is let in to, with the outbreak behind it.
    @Test func `only the health office is shown anyone who is ill`() async throws {
        let site = try await CampusSite()
        _ = try await SampleCampus(addingTo: site.campus, member: "member@example.org")
        #expect(try await site.rowCount(of: "cases") == 17)
        #expect(try await site.stored("SELECT DISTINCT state FROM contacts") == ["notified", "pending"])
        let names = try await site.stored("SELECT name FROM people WHERE id IN (SELECT person_id FROM cases)")
        let paths = site.site.host.routes.all.filter { $0.method == "GET" && $0.pattern.hasPrefix("/campus") }.map(
            \.pattern)
        for role in CampusService.roles {
            let visitor = try await site.site.visitor(
                role, email: role.id == Role.campusMember.id ? "member@example.org" : nil)
            var naming: [String] = []
            for path in paths {
                let reply = try await visitor.get(path.replacing(/:\w+/, with: "4"))
                #expect(reply.status.code < 500, "\(path)")
                if names.contains(where: reply.text.contains) { naming.append(path) }
            }
            switch role.id {
            case Role.healthOfficer.id: #expect(naming.contains("/campus/office/cases"))
            // The directory and the class lists name everyone alike.
            case Role.campusAdministrator.id: #expect(naming.filter { !$0.contains(/\/(people|imports)/) } == [])
            default: #expect(naming == [], "\(role.id)")
            }
        }
    }
}
