import CercaBase
import CercaCryptography
import CercaSupport
import Testing

extension Visitor {
    /// Turns two-step sign-in on, and gives their authenticator app.
    func turnOnCodes(on site: SiteFixture) async throws -> OneTimePassword {
        let page = try await get("/account/two-step").text
        let spelled = try #require(page.firstMatch(of: /<code>(\w{32})</)).1
        let bits = spelled.utf8.flatMap { letter in
            (0..<5).reversed().map { (letter >= 65 ? letter - 65 : letter - 24) >> $0 & 1 }
        }
        let app = OneTimePassword(
            secret: try #require(
                Secret(stride(from: 0, to: 160, by: 8).map { bits[$0..<$0 + 8].reduce(0) { $0 << 1 | $1 } })))
        let (sealed, step) = (
            try String(#require(page.firstMatch(of: /"sealed" value="(.*?)"/)).1), site.clock.now.seconds / 30
        )
        try await post(
            "/account/two-step", ["sealed": sealed, "code": app.code(atStep: step), "current": SiteFixture.password])
        return app
    }
}
