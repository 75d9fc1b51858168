import CercaAccounts
import CercaExposure
import CercaExposureAPI
import CercaHTTPTypes
import ExposureKit
import FoundationEssentials

/// Invented reports, entered through the service's own rules, and a spare code to try.
package struct SampleData: Encodable {
    package let inventedReports: Int
    package let nextRelease: Instant
    package let code: VerificationCode
    /// What a device joins with.
    package let fingerprint: String
    private let today: UTCDay

    /// Invented keys look like real ones, so they never go in a store that has been used.
    package static func isUnused(_ service: ExposureService) async throws -> Bool {
        let held = try await service.holdings()
        let hasPast = try await service.activity.days(last: 365).contains { $0.issued + $0.published > 0 }
        return held.waitingKeys + held.publishedKeys + held.pendingTests == 0 && !hasPast
    }

    package init(addingTo service: ExposureService, now: Instant) async throws {
        let isUnused = try await Self.isUnused(service)
        inventedReports = isUnused ? 5 : 0
        if isUnused { try await Self.fillConsole(of: service, today: now.day) }
        for age in 0..<inventedReports {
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
        Demo data: \(inventedReports) invented reports added. The next batch is at \(nextRelease).
        Devices join with the fingerprint \(fingerprint).

        Report a key of your own, with the code \(code.spaced):
          curl -i \(url)/v1/exposed --json '{"key": "\(DayKey(day: today).bytes.base64)", \
        "keyDate": "\(today)", "authData": {"value": "\(code.digits)"}}'
        Read the last batch, and the next once it is out:
          curl \(url)/v1/exposedjson/\((nextRelease - ReleaseTime.period).milliseconds)
          curl \(url)/v1/exposedjson/\(nextRelease.milliseconds)
        """
    }

    private static func fillConsole(of service: ExposureService, today: UTCDay) async throws {
        let terms = try await service.desk.terms()
        for number in 1...4 {
            let order = try CodeOrder(
                type: .confirmed, onset: today.advanced(by: -number), testDate: today, reference: "DEMO-10\(number)",
                under: terms)
            let slip = try await service.desk.issue(order, by: .operatorShell)
            if number == 4 { try await service.desk.revoke(slip.issued.uuid, by: .operatorShell) }
        }
        guard try await service.pendingTests.areTaken else { return }
        for (number, name) in zip(1..., ["Ana Ejemplo", "Beto Muestra", "Carla Exemplo"]) {
            let link = PatientLink(key: DayKey(day: today.advanced(by: -5)), id: UUID())
            _ = try await service.pendingTests.register(
                link, name: "\(name) (demo)", testID: "DEMO-20\(number)", by: .operatorShell)
        }
    }
}
