import CercaAccounts
import CercaAssets
import CercaAudit
import CercaBase
import CercaCommands
import CercaCryptography
import CercaHTTPServer
import CercaJobs
import CercaRateLimits
import CercaServiceHost
import CercaStorage

/// Takes the keys of people who tested positive and publishes them, without learning whose they are.
package final class ExposureService: Service {
    package static let name = "exposure"
    package static let summary = "Issue codes, take the keys of people who tested positive, and publish them."
    package static let options = ExposureSettings.options
    package static let commands = [
        Codes.issueCommand, SigningKeys.publicKeyCommand, SigningKeys.rotateCommand, APIKeys.addCommand,
        APIKeys.listCommand, APIKeys.revokeCommand, Publicity.showRiskCommand, Publicity.setRiskCommand,
        Holdings.command, CodeTable.command,
    ]
    package static let roles = [Role.healthStaff, .healthAdministrator]
    package static let migrations = [
        Secrets.migration, FailureLimit.migration, Codes.migration, Batches.migration, SigningKeys.migration,
        Publicity.migration, APIKeys.migration, Certificates.migration, Exports.migration, Audit.migration,
        PendingTests.migration, Activity.migration, Recovery.migration,
    ]

    package let codes: Codes
    package let keys: SigningKeys
    package let apiKeys: APIKeys
    package let publicity: Publicity
    package let uploads: Uploads
    package let desk: CodeDesk
    package let pendingTests: PendingTests
    package let activity: Activity
    package let routes: Routes
    let context: ServiceContext
    let batches: Batches
    let exports: Exports
    private let folderPublisher: FolderPublisher?
    private let certificates: Certificates

    package convenience init(_ context: ServiceContext, invocation: Invocation) async throws {
        try await self.init(context, settings: ExposureSettings(invocation))
    }

    package init(_ context: ServiceContext, settings: ExposureSettings) async throws {
        guard settings.uploadDelay < context.requestDeadline else {
            throw Failure("--upload-delay must be shorter than --request-deadline, or no upload would be answered")
        }
        if let path = settings.publishedFolder { try await PublishedFolder(path: path).requireStore(context.database) }
        let secret = try await context.secrets.bytes("hash-key")
        self.context = context
        keys = try await SigningKeys(context, secret: secret, keyID: settings.keyID)
        codes = Codes(context, secret: secret, settings: settings)
        apiKeys = APIKeys(context, secret: secret)
        publicity = Publicity(context, keys: keys, settings: settings, deviceAPIKey: apiKeys.published)
        if context.isServing, let kind = settings.protocol { try await publicity.publish(kind) }
        let finding = try await keys.examine()
        if !finding.isHealthy { context.logger.log(.warning, "the key id is not in use", ["advice": finding.detail]) }

        let signer = Signer(keys: keys, lifetime: settings.retention)
        batches = Batches(context, secret: secret, signer: signer, retention: settings.retention)
        uploads = Uploads(context: context, codes: codes, batches: batches)

        exports = Exports(context, secret: secret, keys: keys, settings: settings)
        certificates = Certificates(
            context: context, codes: codes, key: try await context.secrets.signingKey("certificate-key"),
            issuer: settings.healthAuthorityID,
            restoredAt: try await context.database.read {
                try $0.values("SELECT restored_at FROM last_restore", as: Instant.self).first
            })
        desk = CodeDesk(context, secret: secret, codes: codes, publicity: publicity)
        pendingTests = PendingTests(context, secret: secret, batches: batches, publicity: publicity)
        activity = Activity(context: context, batches: batches, exports: exports)
        folderPublisher = settings.publishedFolder.map { [batches, exports, publicity] in
            FolderPublisher(path: $0, batches: batches, exports: exports, publicity: publicity)
        }
        let publishing = Publishing(
            context: context, certificates: certificates, exports: exports, tokens: RevisionTokens(secret: secret))

        var routes = Routes()
        routes.mount(publicity.routes)
        routes.mount(DiscoveryRoutes(context: context, signer: signer, settings: settings).routes)
        routes.mount(UploadRoutes(uploads, signer: signer, delay: settings.uploadDelay).routes)
        routes.mount(BatchRoutes(batches, signer: signer).routes)
        routes.mount(
            VerificationRoutes(Issuing(codes: codes, settings: settings), certificates, apiKeys: apiKeys).routes)
        routes.mount(PublishRoutes(publishing: publishing, delay: settings.uploadDelay).routes)
        routes.mount(ExportRoutes(exports).routes)
        let description = Response(
            headers: ["Content-Type": "application/json"], body: Assets.exposure["openapi.json"] ?? [])
        routes.get("api/openapi.json", as: .anyone) { _ in description }
        self.routes = routes
    }

    package func addPages(to routes: inout SiteRoutes) {
        let frame = ConsoleFrame()
        OverviewPage(frame: frame, activity: activity, tests: pendingTests).add(to: &routes)
        IssuePages(frame: frame, desk: desk).add(to: &routes)
        CodeTablePages(frame: frame, desk: desk).add(to: &routes)
        CodeListPages(frame: frame, desk: desk).add(to: &routes)
        ScanPages(frame: frame, tests: pendingTests).add(to: &routes)
        PendingTestPages(frame: frame, tests: pendingTests).add(to: &routes)
        PendingTestRoutes(tests: pendingTests).add(to: &routes)
        SettingsPage(frame: frame, publicity: publicity, accounts: routes.site.accounts).add(to: &routes)
        RiskPage(frame: frame, publicity: publicity).add(to: &routes)
        APIKeyPages(frame: frame, keys: apiKeys).add(to: &routes)
        routes.auditTrail(
            "admin/console/settings/audit", of: context.audit, as: .healthAdministrators, tabs: frame.tabs)
        routes.mount(frame.assets.routes)
    }

    package var jobs: [Job] {
        [
            Job("exposure-keys", every: .seconds(10)) { [self] in try await keys.refresh() },
            Job("exposure-sealing", every: .seconds(10)) { [self] in try await batches.sealIfDue() },
            Job("exposure-export", every: .seconds(10)) { [self] in try await exports.exportIfDue() },
            Job("exposure-retention", every: .minutes(1), on: context.database) { [self] transaction in
                try context.requireSoundClock(in: transaction)
                let now = context.clock.now
                try activity.keepCounts(ofWhatExpiresAt: now, in: transaction)
                try pendingTests.removeExpired(at: now, in: transaction)
                try context.audit.removeExpired(in: transaction)
                try codes.removeExpired(at: now, in: transaction)
                try certificates.removeExpired(at: now, in: transaction)
                try batches.removeExpired(at: now, in: transaction)
                try exports.removeExpired(at: now, in: transaction)
            },
        ] + (folderPublisher.map { [$0.job] } ?? [])
    }

    package func examine() async throws -> [Finding] {
        try await [keys.examine(), batches.examineClock(), exports.examine()]
    }
}
