import CercaAccounts
import CercaPages
import CercaText

/// Where an administrator starts, and how devices join.
struct SettingsPage {
    private typealias Say = SettingsWords

    static let path = ConsoleFrame.path + "/settings"

    let frame: ConsoleFrame
    let publicity: Publicity
    let accounts: Accounts

    func add(to routes: inout SiteRoutes) {
        routes.get("admin/console/settings", as: .healthAdministrators, page)
    }

    private func page(_ visit: Visit) async throws -> Page {
        let (url, fingerprint) = (try await accounts.address(), try await publicity.keys.ring().root.fingerprint)
        let command = "cercad join \(url) --fingerprint \(fingerprint) --consent"
        let facts = HTML.facts([
            (Say.protocolName, try await publicity.publishedProtocol() == .gaen ? "GAEN" : "DP-3T"),
            (Say.address, "<code>\(url)</code>"), (Say.fingerprint, "<code>\(fingerprint)</code>"),
        ])
        let doors: [HTML] = [
            .door(Say.staff, Say.aboutStaff, to: "/account/people"),
            .door(RiskWords.title, RiskWords.lead, to: RiskPage.path),
            .door(APIKeyWords.title, APIKeyWords.lead, to: APIKeyPages.path),
            .door(Words.audit, Say.aboutAudit, to: Self.path + "/audit"),
        ]
        let joining = HTML.card(
            Say.joining, "<p>\(Say.aboutJoining)</p>\(facts)<pre>\(command)</pre>\(HTML.copyButton(command))")
        return frame.page(Say.title, for: visit, #"<div class="grid doors">\#(doors)</div>\#(joining)"#)
    }
}
