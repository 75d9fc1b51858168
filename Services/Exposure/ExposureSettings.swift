import CercaBase
import CercaCommands
import CercaExposureAPI
import DP3T

package struct ExposureSettings: Sendable {
    package var codeLifetime = Duration.hours(24)
    package var guessesPerHour = 600
    package var uploadDelay = Duration.milliseconds(1500)
    package var retention = ReleaseTime.retention
    package var appID = "Applacovid"
    package var authorityName = "Cerca"
    package var contact = ""
    package var adviceURL: String?
    /// With nil, the one that the store remembers.
    package var `protocol`: ExposureProtocol?
    package var rules = ExposureRules()
    package var healthAuthorityID = "cerca"
    package var region = "MX"
    package var keyID: String?
    package var exportPeriod = Duration.hours(2)
    package var minimumKeys = 1000
    package var keysPerFile = 500_000
    package var smsTemplate = "[authority]: tu código de verificación es [code]. Vence en [expires]."
    package var publishedFolder: String?

    package init() {}
}

extension ExposureSettings {
    private static let defaults = ExposureSettings()

    static let codeLifetimeOption = Option(
        "code-lifetime", .duration(.seconds(1) ... .days(14)), default: defaults.codeLifetime,
        "How long a new code can be used."
    ).setting
    private static let guessesOption = Option(
        "guesses-per-hour", .integer(1...1_000_000), default: defaults.guessesPerHour,
        "Wrong codes allowed to one address or IPv6 /64."
    ).setting
    private static let delayOption = Option(
        "upload-delay", .duration(.zero ... .seconds(20)), default: defaults.uploadDelay,
        "Every upload is answered after this long, so that real, fake and refused ones look alike."
    ).setting
    private static let retentionOption = Option(
        "retention", .duration(ReleaseTime.retention ... .days(28)), default: defaults.retention,
        "How long published keys are kept."
    ).setting
    private static let appIDOption = Option(
        "app-id", .text("ID"), default: defaults.appID, "The app's id in /discovery.json."
    ).setting
    private static let nameOption = Option(
        "authority-name", .text("NAME"), default: defaults.authorityName, "The health authority's name."
    ).setting
    private static let contactOption = Option(
        "contact", .text("ADDRESS"), "How to reach the authority, for /discovery.json."
    ).setting
    private static let adviceOption = Option(
        "advice-url", .page, "The page that devices link to for advice. Default: the URL that they joined."
    ).setting
    private static let protocolOption = Option<ExposureProtocol?>(
        "protocol", .choice, "The protocol that devices run. The store remembers it, and starts with dp3t."
    ).setting
    private static let authorityIDOption = Option(
        "health-authority-id", .text("ID"), default: defaults.healthAuthorityID,
        "What /v1/publish calls this authority."
    ).setting
    private static let regionOption = Option(
        "region", .label, default: defaults.region, "The region that export files name."
    ).setting
    static let keyIDOption = Option(
        "key-id", .label, "What export files call a new store's signing keys, or rotate-key's. Default: cerca."
    ).setting
    private static let periodOption = Option(
        "export-period", .period, default: defaults.exportPeriod, "How often export files are made."
    ).setting
    private static let minimumOption = Option(
        "export-minimum-keys", .integer(0...100_000), default: defaults.minimumKeys,
        "A period with fewer keys is filled up with random ones."
    ).setting
    private static let perFileOption = Option(
        "export-keys-per-file", .integer(100...750_000), default: defaults.keysPerFile,
        "A period with more keys is split."
    ).setting
    private static let smsOption = Option(
        "sms-template", .template, default: defaults.smsTemplate, "The text that /api/issue gives for a phone."
    ).setting
    private static let folderOption = Option(
        "published-folder", .text("DIR"),
        "Where published files are also written, for a CDN, and where a restore finds those that its backup lacks."
    ).setting

    static let restoreOptions = [folderOption.spec, periodOption.spec, retentionOption.spec]
    static let options =
        RuleFlags.options + [
            protocolOption.spec, authorityIDOption.spec, regionOption.spec, keyIDOption.spec, periodOption.spec,
            minimumOption.spec, perFileOption.spec, smsOption.spec,
            codeLifetimeOption.spec, guessesOption.spec, delayOption.spec, retentionOption.spec, appIDOption.spec,
            nameOption.spec, contactOption.spec, adviceOption.spec, folderOption.spec,
        ]

    init(_ invocation: Invocation) throws {
        codeLifetime = try invocation[Self.codeLifetimeOption]
        guessesPerHour = try invocation[Self.guessesOption]
        uploadDelay = try invocation[Self.delayOption]
        retention = try invocation[Self.retentionOption]
        appID = try invocation[Self.appIDOption]
        authorityName = try invocation[Self.nameOption]
        contact = try invocation[Self.contactOption] ?? ""
        adviceURL = try invocation[Self.adviceOption]
        self.protocol = try invocation[Self.protocolOption]
        rules = try RuleFlags.rules(for: invocation)
        healthAuthorityID = try invocation[Self.authorityIDOption]
        region = try invocation[Self.regionOption]
        keyID = try invocation[Self.keyIDOption]
        exportPeriod = try invocation[Self.periodOption]
        minimumKeys = try invocation[Self.minimumOption]
        keysPerFile = try invocation[Self.perFileOption]
        smsTemplate = try invocation[Self.smsOption]
        publishedFolder = try invocation[Self.folderOption]
    }
}

extension ValueKind<String> {
    fileprivate static let label = ValueKind("NAME", rule: "up to 50 letters, digits and underscores") { text in
        let isPlain = text.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "_") }
        return isPlain && (1...50).contains(text.count) ? text : nil
    }

    fileprivate static let page = ValueKind("URL", rule: "a URL that begins with https://") { text in
        text.hasPrefix("https://") && !text.contains(where: \.isWhitespace) ? text : nil
    }

    fileprivate static let template = ValueKind("TEXT", rule: "a text with [code] in it") {
        $0.contains("[code]") ? $0 : nil
    }
}

extension ValueKind<Duration> {
    fileprivate static let period = ValueKind(
        "TIME", rule: "whole minutes that divide a day, as in 2h", show: \.spelled
    ) {
        let minutes = Duration(spelled: $0).flatMap { Int(exactly: $0 / .minutes(1)) } ?? 0
        return minutes > 0 && 1440.isMultiple(of: minutes) ? .minutes(minutes) : nil
    }
}
