/// How far a GAEN report has come. Each step spends what the last one gave, so each result is saved at once.
struct GAENReport: Codable {
    let verified: VerifyReply
    let keys: [TemporaryKey]
    let hmacSecret: [UInt8]
    let revising: RevisableReport?
    var certificate: String?
}

/// What it takes to confirm or withdraw a report that was not of a confirmed test.
struct RevisableReport: Codable {
    let keys: [TemporaryKey]
    let type: TestType
    let token: String?
}

extension GAENTracer {
    func send(_ pending: PendingReport, to authority: Authority) async throws -> ReportOutcome {
        var report = if let saved = pending.gaen { saved } else { try await verify(pending, at: authority) }
        if report.certificate == nil {
            let hmac = UploadHMAC(keys: report.keys.map { DiagnosisKey(key: $0) }).digest(secret: report.hmacSecret)
            let certificate = try await verification(at: authority).certificate(
                token: report.verified.token, hmac: hmac)
            report.certificate = certificate
            try await device.store.write { try $0.updatePending(pending) { $0?.gaen?.certificate = certificate } }
        }
        var request = PublishRequest(
            keys: report.keys, healthAuthorityID: authority.profile?.configuration.healthAuthorityID ?? "",
            certificate: report.certificate ?? "", hmacSecret: report.hmacSecret)
        request.revisionToken = report.revising?.token
        if report.verified.symptomDate == nil, let symptoms = pending.symptoms {
            request.symptomOnsetInterval = Int32(clamping: IntervalNumber(startOf: symptoms).number)
        }
        // An earlier attempt, under this code or another, may have stored some of the keys and lost its reply.
        let reply = try await device.client(for: authority)
            .publish(request, skippingStoredKeys: report.revising == nil, random: device.random)
        let type = report.verified.testtype
        if type == .negative { return .withdrawn }
        if let earlier = report.revising { return .published(revisable: earlier.type == type ? earlier : nil) }
        // The token covers only what this request stored.
        guard type != .confirmed, reply.insertedExposures == report.keys.count else { return .published() }
        return .published(revisable: RevisableReport(keys: report.keys, type: type, token: reply.revisionToken))
    }

    /// Today's key is only given up once the code has proved good.
    private func verify(_ pending: PendingReport, at authority: Authority) async throws -> GAENReport {
        let firstDay = min(pending.onset, device.clock.now.day)
        let earlier = try await device.store.read { records in
            let earlier = try records.state().revisableReport
            guard try earlier != nil || records.hasTemporaryKeys(since: firstDay) else {
                throw DeviceError.nothingToReport
            }
            return earlier
        }
        let types: [TestType] = earlier == nil ? [.likely, .userReport] : [.negative]
        let verified = try await verification(at: authority).verify(pending.code, accepting: types)
        return try await device.store.write { records in
            let keys =
                try earlier?.keys ?? records.releaseTemporaryKeys(since: firstDay, at: device.clock.now, isFinal: true)
            let report = GAENReport(
                verified: verified, keys: keys, hmacSecret: device.random.bytes(32), revising: earlier)
            try records.updatePending(pending) { $0?.gaen = report }
            return report
        }
    }
}
