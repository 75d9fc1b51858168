import CercaHTTPClient

/// One device's part in exposure notification, under either protocol. Its sightings never leave it.
///
///     let device = try await ExposureManager.activate(folder: path)
///     try await device.join(url: "https://example.org", fingerprint: fingerprint)
///     try await device.setAuthorized(true)
///     try await device.setTracing(true)
///     await device.run()
///
/// Its state is in its store, so calls may overlap, and the process may die at any moment.
public final class ExposureManager: Sendable {
    public let settings: DeviceSettings
    let store: DeviceStore
    let clock: any WallClock
    let random: RandomSource
    let http: HTTPClient
    let listeners = Listeners<DeviceEvent>()
    let isRadioAvailable = Locked(true)

    /// Opens or creates the device's store in `folder`.
    ///
    /// `secret` is the 32 bytes that seal keys and sightings, best kept in a keyring. Without it, one is made and kept
    /// in the folder, which protects a copy of the database but not a copy of the whole folder.
    public static func activate(
        folder: String, secret: [UInt8]? = nil, settings: DeviceSettings = DeviceSettings(),
        clock: any WallClock = SystemClock()
    ) async throws(DeviceError) -> ExposureManager {
        ExposureManager(
            store: try await DeviceStore(folder: folder, secret: secret), settings: settings, clock: clock,
            random: .secure, http: HTTPClient(certificateFile: settings.certificateFile))
    }

    package init(
        store: DeviceStore, settings: DeviceSettings, clock: any WallClock, random: RandomSource, http: HTTPClient
    ) {
        self.store = store
        self.settings = settings
        self.clock = clock
        self.random = random
        self.http = http
    }

    /// What happens from now on. Each call gives a stream of its own.
    public func events() -> AsyncStream<DeviceEvent> {
        listeners.stream()
    }

    /// Records the user's answer when asked to take part. Withdrawing it stops tracing.
    public func setAuthorized(_ isGranted: Bool) async throws(DeviceError) {
        try await store.write { records in
            try records.update { state in
                state.authorization = isGranted ? .authorized : .notAuthorized
                state.isTracing = state.isTracing && isGranted
            }
        }
    }

    /// While tracing is off there is no beacon and nothing is recorded, but syncing goes on.
    public func setTracing(_ isOn: Bool) async throws(DeviceError) {
        try await store.write { records in
            if isOn {
                let kind = try records.joinedProtocol()
                guard try records.state().authorization == .authorized else { throw DeviceError.notAuthorized }
                guard try records.state().reportedAt == nil else { throw DeviceError.alreadyReported }
                _ = try self.tracer(for: kind).beacon(at: self.clock.now, transmitPower: nil, in: records)
            }
            try records.update { $0.isTracing = isOn }
        }
    }

    /// Whoever drives the radio says whether it works, so that the status can show it.
    public func setRadioAvailable(_ isAvailable: Bool) {
        isRadioAvailable.withLock { $0 = isAvailable }
    }

    /// What to advertise now, or nil while tracing is off. Give the power that the radio really sends with, in dBm, if
    /// it is not the one in the settings.
    public func beacon(transmitPower: Int8? = nil) async throws(DeviceError) -> Beacon? {
        let now = clock.now
        return try await store.write { records in
            guard try records.state().isTracing else { return nil }
            return try self.tracer(for: records.joinedProtocol()).beacon(
                at: now, transmitPower: transmitPower, in: records)
        }
    }

    /// Stores what the radio heard, and gives how many sightings were usable and found room. Record them before the
    /// next sync.
    @discardableResult
    public func record(_ sightings: [Sighting]) async throws(DeviceError) -> Int {
        try await store.write { records in
            guard try records.state().isTracing else { return 0 }
            let tracer = self.tracer(for: try records.joinedProtocol())
            let kept = try records.admitted(sightings, to: tracer.table).count { try tracer.record($0, in: records) }
            try records.thin(tracer.table, by: "timestamp", to: SightingLimits.sightings)
            return kept
        }
    }

    /// After recovery: forgets the report, so that tracing can be turned on again, under a new key.
    public func startAgain() async throws(DeviceError) {
        try await store.write { records in
            try records.update { ($0.reportedAt, $0.revisableReport, $0.notices.owesPublished) = (nil, nil, false) }
        }
    }

    /// Erases everything, the authority and the user's authorisation included.
    public func erase() async throws(DeviceError) {
        try await store.write { try $0.eraseAll() }
    }
}
