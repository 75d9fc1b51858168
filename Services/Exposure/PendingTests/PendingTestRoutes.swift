import CercaAccounts
import CercaBase
import CercaExposureAPI
import CercaHTTPServer
import CercaHTTPTypes

/// Pending tests as JSON, for a laboratory's own system.
struct PendingTestRoutes {
    private struct Registration: Decodable {
        let link: String
        let name: String
        let testID: String
    }

    private struct Decision: Decodable {
        let result: String
    }

    let tests: PendingTests

    func add(to routes: inout SiteRoutes) {
        routes.get("admin/console/api/tests", as: .healthStaff) { visit in
            let all = try await tests.tests(for: visit.actor)
            return try await onOwnThread { Result { try Response.json(["tests": all]) } }.get().get()
        }
        routes.post("admin/console/api/tests", as: .healthStaff) { visit in
            let body = try Self.reading { try JSON.decode(Registration.self, from: visit.request.body) }
            let fields = Form(["name": body.name, "testID": body.testID])
            let id = try await tests.register(
                Self.reading { try PatientLink(body.link) }, name: fields.text("name", limit: PendingTests.textLimit),
                testID: fields.text("testID", limit: PendingTests.textLimit), by: visit.actor)
            return try Response.json(["id": id])
        }
        routes.post("admin/console/api/tests/:id/result", as: .healthStaff) { visit in
            let body = try Self.reading { try JSON.decode(Decision.self, from: visit.request.body) }
            guard let result = PendingTests.Result(rawValue: body.result) else {
                throw Problem(.badRequest, "result must be positive or negative")
            }
            try await tests.decide(visit.parameter("id"), as: result, by: visit.actor)
            return try Response.json(["result": result.rawValue])
        }
    }

    private static func reading<Value>(_ read: () throws -> Value) throws -> Value {
        do {
            return try read()
        } catch {
            throw Problem(.badRequest, "\(error)")
        }
    }
}
