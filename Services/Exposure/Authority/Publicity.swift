import CercaAccounts
import CercaBase
import CercaCommands
import CercaCryptography
import CercaExposureAPI
import CercaHTTPServer
import CercaServiceHost
import CercaStorage
import CercaText
import GAEN

/// What the authority tells its devices: its keys, its protocol and its rules of risk.
package struct Publicity: Sendable {
    static let migration = Migration(
        "published choices", ["CREATE TABLE published_choices (name TEXT PRIMARY KEY, value TEXT NOT NULL)"])

    let context: ServiceContext
    let keys: SigningKeys
    let settings: ExposureSettings
    let deviceAPIKey: String
    /// Every device asks at every sync, so the reply is made once in a while, and not for each.
    private let prepared = Locked<(response: Response, made: Instant)?>(nil)

    init(_ context: ServiceContext, keys: SigningKeys, settings: ExposureSettings, deviceAPIKey: String) {
        self.context = context
        self.keys = keys
        self.settings = settings
        self.deviceAPIKey = deviceAPIKey
    }

    var routes: Routes {
        var routes = Routes()
        routes.get("v1/authority", as: .anyone) { _ in
            let now = context.clock.now
            if let kept = prepared.current, (kept.made..<kept.made + .seconds(10)).contains(now) {
                return kept.response
            }
            return try await unavailableOnDatabaseFailure(logger: context.logger) {
                let response = try await Response.json(document(at: now)).with("Cache-Control", "max-age=60")
                prepared.withLock { $0 = (response, now) }
                return response
            }
        }
        return routes
    }

    package func riskConfiguration() async throws -> RiskConfiguration {
        try await choice("risk").map { try RiskConfiguration(json: Array($0.utf8)) } ?? .standard
    }

    package func setRiskConfiguration(_ configuration: RiskConfiguration, by actor: Actor = .operatorShell) async throws
    {
        let action = Phrase(
            en: "Changed the risk configuration", es: "Cambió la configuración de riesgo",
            pt: "Alterou a configuração de risco")
        try await context.database.write { transaction in
            try choose("risk", configuration.json.text, in: transaction)
            try context.audit.record(action, by: actor.name, in: transaction)
        }
    }

    /// It is kept in the store, so that neither a forgotten flag nor replicas that disagree move devices to and fro.
    package func publishedProtocol() async throws -> ExposureProtocol {
        try await choice("protocol").flatMap(ExposureProtocol.init) ?? .dp3t
    }

    func publish(_ kind: ExposureProtocol) async throws {
        guard try await publishedProtocol() != kind else { return }
        try await context.database.write { try choose("protocol", kind.rawValue, in: $0) }
        context.logger.log(.info, "devices will now run another protocol", ["protocol": kind.rawValue])
    }

    private func choice(_ name: String) async throws -> String? {
        try await context.database.read {
            try $0.values("SELECT value FROM published_choices WHERE name = \(name)", as: String.self).first
        }
    }

    private func choose(_ name: String, _ value: String, in transaction: Transaction) throws {
        try transaction.execute(
            """
            INSERT INTO published_choices VALUES (\(name), \(value))
            ON CONFLICT (name) DO UPDATE SET value = excluded.value
            """)
    }

    private func document(at now: Instant) async throws -> AuthorityDocument {
        let ring = try await keys.refresh()
        return try await document(of: configuration(at: now), signedBy: ring)
    }

    func configuration(at now: Instant) async throws -> AuthorityConfiguration {
        AuthorityConfiguration(
            name: settings.authorityName, adviceURL: settings.adviceURL, protocol: try await publishedProtocol(),
            healthAuthorityID: settings.healthAuthorityID,
            deviceAPIKey: deviceAPIKey, rules: settings.rules, risk: try await riskConfiguration(),
            expiry: now.day.advanced(by: 3).start)
    }

    func document(of configuration: AuthorityConfiguration, signedBy ring: SigningKeys.Ring) throws -> AuthorityDocument
    {
        AuthorityDocument(
            rootKey: ring.root, keyList: ring.signedList, endorsements: ring.endorsements,
            configuration: try JWT.sign(configuration, with: ring.current.key, keyID: ring.current.version))
    }
}
