import ExposureKit

/// Opens a device and turns tracing on, once the user has agreed.
func setUp(folder: String, url: String, fingerprint: String, clock: any WallClock) async throws -> ExposureManager {
    let device = try await ExposureManager.activate(folder: folder, clock: clock)
    try await device.join(url: url, fingerprint: fingerprint)
    try await device.setAuthorized(true)
    try await device.setTracing(true)
    return device
}

/// What a radio does, once a minute: one device advertises, and another records what it hears.
func overhear(_ speaker: ExposureManager, on listener: ExposureManager, at now: Instant) async throws {
    guard let beacon = try await speaker.beacon() else { return }
    let heard = Sighting(time: now, payload: beacon.payload, rssi: -70, transmitPower: -21, secondsSinceLastScan: 60)
    try await listener.record([heard])
}

/// The user has tested positive, and typed the code that came with the result.
func share(_ typed: String, from device: ExposureManager, testedOn day: UTCDay) async throws {
    guard let code = VerificationCode(typed) else { throw DeviceError.codeRefused }
    let result = TestResult(dateAdministered: day)
    try await device.save(result)
    try await device.report(code: code, onset: day.advanced(by: -2), testResult: result.id)
}

/// Checks now. An app would leave `device.run()` going, and listen to `device.events()`.
func warnings(on device: ExposureManager) async throws -> [String] {
    try await device.sync()
    return try await device.status().exposureDays.map { "You were near a case on \($0.day)." }
}
