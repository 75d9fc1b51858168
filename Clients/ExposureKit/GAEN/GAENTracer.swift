struct GAENTracer: Tracer {
    let device: ExposureManager
    let table = "advertisements"

    func beacon(at now: Instant, transmitPower: Int8?, in records: Records) throws -> Beacon? {
        let interval = IntervalNumber(containing: now)
        let metadata = BeaconMetadata(transmitPower: transmitPower ?? device.settings.transmitPower)
        let key = try records.temporaryKey(for: now.day, random: device.random)
        return Beacon(
            protocol: .gaen, payload: key.payload(at: interval, metadata: metadata),
            validUntil: interval.advanced(by: 1).start)
    }

    func record(_ sighting: Sighting, in records: Records) throws -> Bool {
        guard let advertisement = sighting.advertisement else { return false }
        try records.add(advertisement)
        return true
    }

    func hasSightings(in records: Records) throws -> Bool {
        try records.oldestAdvertisement() != nil
    }

    func sync(with authority: Authority) async throws -> SyncResult {
        try await ExportSync(device: device, authority: authority).run()
    }

    func sendFakeReport(to authority: Authority) async throws {
        try await verification(at: authority).sendChaff()
        try await device.client(for: authority).publishChaff(random: device.random)
    }

    func verification(at authority: Authority) -> VerificationClient {
        VerificationClient(
            device.transport(to: authority.server), apiKey: authority.profile?.configuration.deviceAPIKey ?? "",
            random: device.random)
    }
}
