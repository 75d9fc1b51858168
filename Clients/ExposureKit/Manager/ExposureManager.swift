import CercaExposureAPI
import CercaHTTPClient

/// One device's part in exposure notification. Its sightings never leave it.
///
///     let device = try await ExposureManager(folder: path)
///     try await device.join(Authority(url: "https://example.org", publicKey: key))
///     try await device.setTracing(true)
///     await device.run()
///
/// All state is in the store, so calls may overlap, and the process may die at any moment.
public final class ExposureManager: Sendable {
    public let settings: DeviceSettings
    let store: DeviceStore
    let clock: any WallClock
    let random: RandomSource
    let listeners = Listeners<DeviceEvent>()
    private let http: HTTPClient

    /// Opens or creates the device's store in `folder`.
    ///
    /// `secret` is the 32 bytes that seal keys and sightings, best kept in a keyring. Without it, one is made and kept
    /// in the folder, which protects a copy of the database but not a copy of the whole folder.
    public convenience init(
        folder: String, secret: [UInt8]? = nil, settings: DeviceSettings = DeviceSettings(),
        clock: any WallClock = SystemClock()
    ) async throws(DeviceError) {
        self.init(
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

    /// Pins the authority. Changing to another forgets the old one's batches and any report that was meant for it.
    public func join(_ authority: Authority) async throws(DeviceError) {
        try await store.write { records in
            let isSame = try records.authority()?.publicKey == authority.publicKey
            try records.save(authority)
            try records.update { state in
                state.nextSync = nil
                if !isSame { state = DeviceState(isTracing: state.isTracing, reportedAt: state.reportedAt) }
            }
        }
    }

    /// While tracing is off there is no beacon and nothing is recorded, but syncing goes on.
    public func setTracing(_ isOn: Bool) async throws(DeviceError) {
        try await store.write { [clock, random] records in
            if isOn {
                guard try records.authority() != nil else { throw DeviceError.notJoined }
                guard try records.state().reportedAt == nil else { throw DeviceError.alreadyReported }
                _ = try records.schedule(for: clock.now.day, random: random)
            }
            try records.update { $0.isTracing = isOn }
        }
    }

    /// What to advertise now, or nil while tracing is off.
    public func beacon() async throws(DeviceError) -> Beacon? {
        let now = clock.now
        return try await store.write { [random] records in
            guard try records.state().isTracing else { return nil }
            return try records.schedule(for: now.day, random: random).ephID(at: now).map {
                Beacon(payload: $0.bytes, validUntil: Epoch.start(of: now) + Epoch.length)
            }
        }
    }

    /// Stores what the radio heard, and gives how many sightings were usable. Record them before the next sync.
    @discardableResult
    public func record(_ sightings: [Sighting]) async throws(DeviceError) -> Int {
        try await store.write { records in
            guard try records.state().isTracing else { return 0 }
            let handshakes = sightings.compactMap(\.handshake)
            for handshake in handshakes { try records.add(handshake) }
            return handshakes.count
        }
    }

    public func status() async throws(DeviceError) -> DeviceStatus {
        try await store.read { [clock] records in
            let state = try records.state()
            let days = try records.exposureDays(at: clock.now)
            return DeviceStatus(
                state: state.reportedAt != nil ? .infected : days.isEmpty ? .healthy : .exposed,
                authority: try records.authority(), isTracing: state.isTracing, exposureDays: days,
                sightings: try records.count("handshakes"), contacts: try records.count("contacts"),
                reportedAt: state.reportedAt, hasPendingReport: state.pendingReport != nil,
                reportError: state.reportError, lastSync: state.lastSync, syncError: state.syncError)
        }
    }

    /// How many of the contacts kept are of each class: all of them, or only those with people who reported.
    public func contactClasses(onlyWithCases: Bool = false) async throws(DeviceError) -> [ContactClass: Int] {
        settings.rules.tally(try await store.read { try $0.contacts(onlyMatched: onlyWithCases) })
    }

    /// After recovery: forgets the report, so that tracing can be turned on again, under a new key.
    public func startAgain() async throws(DeviceError) {
        try await store.write { try $0.update { $0.reportedAt = nil } }
    }

    /// Erases everything, the authority included.
    public func erase() async throws(DeviceError) {
        try await store.write { try $0.eraseAll() }
    }

    func client() async throws(DeviceError) -> ExposureClient {
        guard let authority = try await store.read({ try $0.authority() }) else { throw .notJoined }
        return ExposureClient(server: authority.server, publicKey: authority.publicKey, clock: clock, http: http)
    }
}
