import CercaExposure
import CercaExposureAPI
import CercaHTTPTypes
import ExposureKit

/// Invented reports, entered through the service's own rules, and a spare code to try.
package struct SampleData: Encodable {
    package let inventedReports = 5
    package let nextRelease: Instant
    package let code: VerificationCode
    /// What a device joins with.
    package let fingerprint: String
    private let today: UTCDay

    package init(addingTo service: ExposureService, now: Instant) async throws {
        for age in 1...inventedReports {
            let onset = now.day.advanced(by: -age)
            let upload = KeyUpload(keys: [DayKey(day: onset)], code: try await service.codes.issue(onset: onset).code)
            guard try await service.uploads.refusal(of: upload, from: .loopback) == nil else {
                throw Failure("the sample reports were refused, as this machine has sent too many wrong codes")
            }
        }
        fingerprint = try await service.keys.ring().root.fingerprint
        today = now.day
        nextRelease = ReleaseTime(after: now).instant
        code = try await service.codes.issue(onset: today).code
    }

    package func guide(url: String) -> String {
        """
        Demo data: \(inventedReports) invented reports, to be published at \(nextRelease).
        Devices join with the fingerprint \(fingerprint).

        Report a key of your own, with the code \(code.spaced):
          curl -i \(url)/v1/exposed --json '{"key": "\(DayKey(day: today).bytes.base64)", \
        "keyDate": "\(today)", "authData": {"value": "\(code.digits)"}}'
        Read the last batch, and the next once it is out:
          curl \(url)/v1/exposedjson/\((nextRelease - ReleaseTime.period).milliseconds)
          curl \(url)/v1/exposedjson/\(nextRelease.milliseconds)
        """
    }
}
