import CercaCommands
import DP3T

/// The DP-3T thresholds, as settings.
package enum RuleFlags {
    private static let defaults = ExposureRules()
    private static let attenuation = Option(
        "attenuation-threshold", .number(0...255, name: "DB"), default: defaults.attenuationThreshold,
        "A five-minute window is near when its mean attenuation is below this."
    ).setting
    private static let exposure = Option(
        "exposure-windows", .integer(1...288), default: defaults.windowsForExposure,
        "How many near windows in one UTC day make an exposure."
    ).setting
    private static let long = Option(
        "long-contact-windows", .integer(1...ExposureRules.windowsPerContact), default: defaults.windowsForLongContact,
        "How many windows make a contact long rather than brief."
    ).setting

    package static let options = [attenuation.spec, exposure.spec, long.spec]

    package static func rules(for invocation: Invocation) throws -> ExposureRules {
        try ExposureRules(
            attenuationThreshold: invocation[attenuation], windowsForExposure: invocation[exposure],
            windowsForLongContact: invocation[long])
    }
}
