struct DP3TTracer: Tracer {
    let device: ExposureManager
    let table = "handshakes"

    func beacon(at now: Instant, transmitPower _: Int8?, in records: Records) throws -> Beacon? {
        try records.renewKeysIfDue(at: now, random: device.random)
        return try records.schedule(for: now.day, random: device.random).ephID(at: now).map {
            Beacon(protocol: .dp3t, payload: $0.bytes, validUntil: Epoch.start(of: now) + Epoch.length)
        }
    }

    func record(_ sighting: Sighting, in records: Records) throws -> Bool {
        guard let handshake = sighting.handshake else { return false }
        try records.add(handshake)
        return true
    }

    func hasSightings(in records: Records) throws -> Bool {
        try records.count("handshakes") + records.count("contacts") > 0
    }

    func sync(with authority: Authority) async throws -> SyncResult {
        try await BatchSync(device: device, authority: authority).run()
    }

    func send(_ report: PendingReport, to authority: Authority) async throws -> ReportOutcome {
        let keys = try await device.store.write { records in
            let today = device.clock.now.day
            // A saved key that has grown too old for the server gives way to its successor.
            let saved = report.dayKeys?.map { $0.advanced(to: Records.oldestKey(on: today)) }
            let keys = try saved ?? records.dayKeysToReport(onset: report.onset, today: today, random: device.random)
            guard !keys.isEmpty else { throw DeviceError.nothingToReport }
            try records.updatePending(report) { $0?.dayKeys = keys }
            return keys
        }
        try await device.client(for: authority).upload(KeyUpload(keys: keys, code: report.code))
        return .published()
    }

    func sendFakeReport(to authority: Authority) async throws {
        let random = device.random
        let key = DayKey(day: device.clock.now.day.advanced(by: -random.integer(in: 1...14)), random: random)
        try await device.client(for: authority)
            .upload(KeyUpload(keys: [key], code: VerificationCode(random: random), isFake: true))
    }
}
