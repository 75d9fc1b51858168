import CercaBase
import CercaCommands
import DP3T

package struct ExposureSettings: Sendable {
    package var codeLifetime = Duration.hours(24)
    package var guessesPerHour = 600
    package var uploadDelay = Duration.milliseconds(1500)
    package var retention = ReleaseTime.retention
    package var appID = "Applacovid"
    package var authorityName = "Cerca"
    package var contact = ""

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

    static let options = [
        codeLifetimeOption.spec, guessesOption.spec, delayOption.spec, retentionOption.spec, appIDOption.spec,
        nameOption.spec, contactOption.spec,
    ]

    init(_ invocation: Invocation) throws {
        codeLifetime = try invocation[Self.codeLifetimeOption]
        guessesPerHour = try invocation[Self.guessesOption]
        uploadDelay = try invocation[Self.delayOption]
        retention = try invocation[Self.retentionOption]
        appID = try invocation[Self.appIDOption]
        authorityName = try invocation[Self.nameOption]
        contact = try invocation[Self.contactOption] ?? ""
    }
}
