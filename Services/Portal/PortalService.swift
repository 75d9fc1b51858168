import CercaAccounts
import CercaAudit
import CercaBase
import CercaCommands
import CercaHTTPServer
import CercaJobs
import CercaOutbox
import CercaPages
import CercaRateLimits
import CercaServiceHost
import CercaStorage

/// The public site.
package final class PortalService: Service {
    package static let name = "portal"
    package static let summary = "Serve the public site: advice, news, downloads and the case map."
    package static let options = JoinDetails.options + [Registrations.retentionOption.spec] + CaseMap.options
    package static let commands = [TextCommands.group, PackageCommands.group] + CaseMap.commands
    package static let roles = [Role.portalEditor, .portalAdministrator]
    package static let migrations =
        [
            Secrets.migration, Audit.migration, Outbox.migration, FailureLimit.migration, Articles.migration,
            SiteTexts.migration, Packages.migration, Registrations.migration,
        ] + CaseMap.migrations

    package let caseMap: CaseMap
    package let articles: Articles
    let texts: SiteTexts
    let packages: Packages
    let outbox: Outbox
    private let registrations: Registrations
    private let audit: Audit
    private let joinDetails: Locked<JoinDetails?>

    package init(_ context: ServiceContext, invocation: Invocation) async throws {
        joinDetails = try Locked(JoinDetails(invocation))
        caseMap = try CaseMap(context, invocation: invocation)
        articles = Articles(context)
        texts = try SiteTexts(context)
        packages = Packages(context: context)
        audit = context.audit
        outbox = try await context.outbox()
        registrations = try await Registrations(
            context, outbox: outbox, retention: invocation[Registrations.retentionOption])
    }

    /// For a process that also runs the exposure service. The operator's own settings win, and an address that devices
    /// would refuse is not shown.
    package func offerJoining(at url: String, fingerprint: String) {
        joinDetails.withLock { $0 = $0 ?? JoinDetails(url: url, fingerprint: fingerprint) }
    }

    package var menu: [Link] { Places.menu }
    package var footer: [Link] { [Places.privacy] }
    package var jobs: [Job] { [registrations.retentionJob, outbox.job(named: "portal-mail")] + caseMap.jobs }

    package var routes: Routes {
        var routes = caseMap.routes
        routes.mount(PortalAssets.folder.routes)
        routes.get("robots.txt", as: .anyone) { _ in
            .text("User-agent: *\nDisallow: /admin/\nDisallow: /account/\nAllow: /account/assets/\nDisallow: /*?q=\n")
        }
        return routes
    }

    package func addPages(to routes: inout SiteRoutes) {
        let (site, reading) = (routes.site, ArticlePages(articles: articles))
        HomePages(news: reading, brand: site.brand).add(to: &routes)
        reading.add(to: &routes)
        routes.mount(ArticleFeeds(articles: articles, site: site).routes)
        TextPages(texts: texts, brand: site.brand).add(to: &routes)
        let downloads = DownloadPage(packages: packages) { [joinDetails] in joinDetails.current }
        routes.get(Places.downloads.pattern, as: .anyone, downloads.show)
        RegistrationForm(registrations: registrations).add(to: &routes)

        routes.get(Desk.home.pattern, as: .portalEditors) { try OverviewPage.show($0) }
        routes.post(String(Editor.previewPath.dropFirst()), as: .portalEditors, bodyLimit: Editor.bodyLimit) {
            try await Response.text(Editor.livePreview($0))
        }
        for kind in Article.Kind.allCases { ArticleDesk(kind: kind, articles: articles).add(to: &routes) }
        PackageDesk(packages: packages).add(to: &routes)
        RegistrationDesk(registrations: registrations).add(to: &routes)
        routes.waitingMail(Desk.mail.pattern, in: outbox, as: .portalAdministrators) { $0.portalTabs }
        caseMap.addPages(to: &routes)
        routes.auditTrail(Desk.audit.pattern, of: audit, as: .portalAdministrators) { $0.portalTabs }
    }

    package func examine() async throws -> [Finding] {
        let waiting = try await outbox.waiting()
        let error = waiting.compactMap(\.error).first
        let count = "\(waiting.count.counting("download link")) waiting"
        let mail = Finding("portal mail", isHealthy: error == nil, error.map { "\($0); \(count)" } ?? count)
        return try await [mail] + caseMap.examine()
    }
}
