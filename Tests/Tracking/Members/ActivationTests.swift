import CercaAccounts
import CercaBase
import CercaHTTPTypes
import CercaSupport
import CercaTrackingAPI
import Testing

@testable import CercaTracking

extension TrackingSite {
    /// The one that waits in the mail.
    func code(for email: String) async throws -> String {
        let mails = try await tracking.outbox.waiting().filter { $0.mail.recipient.description == email }
        return try #require(
            mails.compactMap { $0.mail.text.firstMatch(of: /code=([\w-]+)/).map { String($0.1) } }.first)
    }

    @discardableResult
    func invite(_ email: String, by admin: Person) async throws -> Member {
        try await admin.visitor.json(
            "/tracking/api/admin/members", Profile(name: "Inés", email: email, language: .english))
    }
}

struct ActivationTests {
    private let password = "correct horse battery"

    @Test(arguments: Engine.allCases)
    func `a code works once, until it is replaced or expires`(engine: Engine) async throws {
        let site = try await TrackingSite(engine)
        let (admin, guest) = (try await site.administrator(), site.site.stranger())
        let member = try await site.invite("ines@example.org", by: admin)
        #expect(member.isPending)
        func enter(_ code: String, _ password: String) async throws -> HTTPStatus {
            try await guest.post("/tracking/activate", ["code": code, "password": password]).status
        }
        func resend() async throws -> String {
            try await admin.visitor.post("/tracking/admin/members/\(member.id)/code")
            return try await site.code(for: member.email)
        }
        let (replaced, expired) = (try await site.code(for: member.email), try await resend())
        #expect(try await enter(replaced, password) == .badRequest)
        site.clock.advance(by: .days(7))
        #expect(try await enter(expired, password) == .badRequest)
        let code = try await resend()
        #expect(try await enter(code, "short") == .badRequest)
        #expect(try await enter(code.lowercased().replacing("-", with: " "), password) == .seeOther)
        let me: Membership = try await guest.json("/tracking/api/me")
        #expect(me.member.id == member.id && !me.member.isPending && me.member.sharing == .unset)
        #expect(try await guest.get("/tracking/admin/members").status == .forbidden)
        #expect(try await enter(code, password) == .badRequest)
    }

    @Test func `someone pending who is given a device holds a code that leads to their switch`() async throws {
        let site = try await TrackingSite()
        let member = try await site.invite("ines@example.org", by: site.administrator())
        func setUp() async throws -> String {
            _ = try await Devices(site.tracking).add(NewDevice(name: "Bus", hasConsent: true), for: member, by: "shell")
            return try await site.code(for: member.email)
        }
        let first = try await site.code(for: member.email)
        #expect(try await setUp() == first)
        site.clock.advance(by: .days(8))
        let (code, guest) = (try await setUp(), site.site.stranger())
        #expect(try await guest.post("/tracking/activate", ["code": code, "password": password]).status == .seeOther)
    }

    @Test func `guesses and codes are limited`() async throws {
        let site = try await TrackingSite()
        let (admin, guest) = (try await site.administrator(), site.site.stranger())
        let member = try await site.invite("ines@example.org", by: admin)
        var statuses: [HTTPStatus] = []
        for _ in 0..<5 {
            statuses.append(try await admin.visitor.post("/tracking/admin/members/\(member.id)/code").status)
        }
        #expect(statuses == Array(repeating: .seeOther, count: 4) + [.tooManyRequests])
        for _ in 0..<20 { _ = try await guest.call("/tracking/api/activate", ActivationRequest(code: "AAAA")) }
        let right = ActivationRequest(code: try await site.code(for: member.email), password: password)
        #expect(try await guest.call("/tracking/api/activate", right).status == .tooManyRequests)
        site.clock.advance(by: .minutes(15))
        #expect(try await guest.call("/tracking/api/activate", right).status == .ok)
    }

    @Test func `a code never opens or changes an account that is in use`() async throws {
        let site = try await TrackingSite()
        let admin = try await site.administrator()
        let owner = try await site.site.visitor(email: "olga@example.org")
        let id = try #require(owner.account?.id)
        try await site.site.accounts.setPassword(Password(new: password), of: id, by: .operatorShell)
        try await site.invite("olga@example.org", by: admin)
        let (code, guest) = (try await site.code(for: "olga@example.org"), site.site.stranger())
        let takeover = ActivationRequest(code: code, password: "another long password")
        #expect(try await guest.call("/tracking/api/activate", takeover).status == .conflict)
        #expect(try await site.site.visitor().call("/tracking/api/activate", takeover).status == .conflict)

        let credentials: KeyValuePairs = ["email": "olga@example.org", "password": password]
        try await guest.post("/account/sign-in", credentials)
        #expect(try await guest.call("/tracking/api/activate", takeover).status == .ok)
        let later = site.site.stranger()
        try await later.post("/account/sign-in", credentials)
        #expect(try await later.get("/tracking").status == .ok)
    }

    @Test(arguments: Engine.allCases)
    func `inviting a member of another network reveals nothing, and they choose`(engine: Engine) async throws {
        let site = try await TrackingSite(engine)
        let member = try await site.member("Secret Name", of: site.administrator())
        try await site.store([site.fix()], of: member)
        let rival = try await site.administrator(network: "Rivals")
        let invited = try await site.invite(member.member.email, by: rival)
        #expect(invited.isPending && invited.name == "Inés" && invited.sharing == .unset)
        let request = ActivationRequest(code: try await site.code(for: invited.email))
        #expect(try await member.visitor.call("/tracking/api/activate", request).text.contains("one network at a time"))
        try await member.visitor.post("/tracking/me/leave")
        #expect(
            try await member.visitor.json("/tracking/api/activate", request, as: Membership.self).network.name
                == "Rivals")
        #expect(try await member.visitor.get("/tracking/me/history").text.contains(#"<p class="figure">0</p>"#))
    }
}
