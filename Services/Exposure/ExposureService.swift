import CercaAssets
import CercaBase
import CercaCommands
import CercaCryptography
import CercaHTTPServer
import CercaJobs
import CercaRateLimits
import CercaServiceHost
import CercaStorage

/// Takes the keys of people who tested positive and publishes them, without learning whose they are.
package struct ExposureService: Service {
    package static let name = "exposure"
    package static let summary = "Issue codes, take the keys of people who tested positive, and publish them."
    package static let options = ExposureSettings.options
    package static let commands = [Codes.issueCommand, publicKeyCommand, Holdings.command]
    package static let migrations = [Secrets.migration, FailureLimit.migration, Codes.migration, Batches.migration]

    package let codes: Codes
    package let uploads: Uploads
    package let publicKey: VerifyingKey
    package private(set) var routes = Routes()
    let batches: Batches
    let context: ServiceContext

    package init(_ context: ServiceContext, invocation: Invocation) async throws {
        try await self.init(context, settings: ExposureSettings(invocation))
    }

    package init(_ context: ServiceContext, settings: ExposureSettings) async throws {
        let signer = Signer(key: try await context.secrets.signingKey("signing-key"), lifetime: settings.retention)
        let secret = try await context.secrets.bytes("hash-key")
        self.context = context
        publicKey = signer.key.verifyingKey
        codes = Codes(context, secret: secret, settings: settings)
        batches = Batches(context, secret: secret, signer: signer, retention: settings.retention)
        uploads = Uploads(context: context, codes: codes, batches: batches)

        routes.mount(UploadRoutes(uploads, signer: signer, delay: settings.uploadDelay).routes)
        routes.mount(BatchRoutes(batches, signer: signer).routes)
        routes.mount(DiscoveryRoutes(context: context, signer: signer, settings: settings).routes)
        let description = Response(headers: ["Content-Type": "application/json"], body: Assets.exposureOpenAPI)
        routes.get("api/openapi.json") { _ in description }
    }

    package var jobs: [Job] {
        [
            Job("exposure-sealing", every: .seconds(10)) { try await batches.sealIfDue() },
            Job("exposure-retention", every: .minutes(1), on: context.database) { transaction in
                let now = context.clock.now
                try codes.removeExpired(at: now, in: transaction)
                try batches.removeExpired(at: now, in: transaction)
            },
        ]
    }

    package func examine() async throws -> [Finding] {
        [try await batches.examineClock()]
    }
}
