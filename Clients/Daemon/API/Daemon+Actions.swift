import CercaDaemonAPI
import ExposureKit

/// A value in a request that breaks a rule.
struct BadValue: Error {
    let advice: Advice
    var detail: String?
}

// What a user can ask for, where it takes more than one call to the device.
extension Daemon {
    func join(_ request: JoinRequest) async throws {
        if let pem = request.publicKey {
            guard let key = try? VerifyingKey(pem: pem) else { throw BadValue(advice: .badPublicKey) }
            try await device.join(url: request.url, publicKey: key)
        } else {
            let digits = (request.fingerprint ?? "").filter { !$0.isWhitespace && $0 != ":" }
            guard [UInt8](hex: digits)?.count == 32 else { throw BadValue(advice: .badFingerprint) }
            try await device.join(url: request.url, fingerprint: digits)
        }
    }

    func setConsent(_ isGiven: Bool) async throws(DeviceError) {
        try await switching(on: isGiven) { () throws(DeviceError) in try await device.setAuthorized(isGiven) }
        try await traceIfAllowed()
    }

    func setTracing(_ isOn: Bool) async throws(DeviceError) {
        try await switching(on: isOn) { () throws(DeviceError) in try await device.setTracing(isOn) }
    }

    func erase() async throws(DeviceError) {
        try await switching(on: false, device.erase)
    }

    /// A full disk must not keep a beacon on the air against its user's wish.
    private func switching(on isOn: Bool, _ change: () async throws(DeviceError) -> Void) async throws(DeviceError) {
        do {
            try await change()
            link?.setStopFault(nil)
        } catch {
            if !isOn { link?.setStopFault(error) }
            throw error
        }
    }

    func report(_ request: ReportRequest) async throws {
        guard let code = VerificationCode(request.code) else { throw BadValue(advice: .badCode) }
        let today = clock.now.day
        // A day ahead, because east of Greenwich the user's today can be that.
        guard request.onset ?? today <= today.next else { throw BadValue(advice: .futureOnset) }
        do {
            try await device.report(code: code, symptomsSince: request.onset.map { min($0, today) })
        } catch {
            let isSaved = try await device.status().hasPendingReport
            throw isSaved && error.canPass ? SavedReport(cause: error) : error
        }
    }

    func patientCode() async throws(DeviceError) -> PatientCode {
        let link = try await device.patientLink()
        guard let authority = try await device.status().authority else { throw .notJoined }
        return PatientCode(url: link.url(at: authority.url), since: link.key.day)
    }

    func sync() async throws(DeviceError) -> SyncSummary {
        let result = try await device.sync()
        await showNotices()
        return SyncSummary(
            files: result.files, keysChecked: result.keysChecked, newExposureDays: result.newExposureDays.map(\.day))
    }

    func startAgain() async throws(DeviceError) {
        try await device.startAgain()
        try await traceIfAllowed()
    }

    private func traceIfAllowed() async throws(DeviceError) {
        let status = try await device.status()
        guard status.authority != nil, status.authorization == .authorized, status.reportedAt == nil else { return }
        try await device.setTracing(true)
    }
}

/// A report that did not get through, and will be sent again.
struct SavedReport: Error {
    let cause: DeviceError
}

extension DeviceError {
    /// Whether the same report could succeed later. After the others, it is an earlier report that is still saved.
    fileprivate var canPass: Bool {
        ![.codeRefused, .wrongTestType, .nothingToReport, .alreadyReported].contains(self)
    }
}
