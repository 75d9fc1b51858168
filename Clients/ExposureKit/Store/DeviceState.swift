import CercaStorage

/// What the device remembers between runs, apart from its tables. It is stored as sealed JSON, so a field that is
/// added later must be optional.
struct DeviceState: Codable {
    var authorization = DeviceStatus.Authorization.unknown
    var isTracing = false
    var testResults: [TestResult] = []
    var reportedAt: Instant?
    var pendingReport: PendingReport?
    var revisableReport: RevisableReport?
    var reportError: DeviceError?
    /// When a saved report was given up, with nobody there to be told.
    var reportLostAt: Instant?
    /// The release time of the newest batch that has been verified and matched.
    var lastBatch: Instant?
    /// The same for export files, as a line of the index.
    var lastFile: String?
    var filesMatched = 0
    /// The days that warned when GAEN matches were last scored, and the hash of the configuration used.
    var assessedDays: [UTCDay] = []
    var assessedUnder: String?
    var lastSync: Instant?
    var syncError: DeviceError?
    var nextSync: Instant?
    var nextFakeReport: Instant?
    /// The day on which expired rows were last deleted, and when the date was found to have leapt past it.
    var purgedOn: UTCDay?
    var dateDoubtedSince: Instant?
    var shownKey: ShownKey?
    var notices = NoticeLedger()
}

extension DeviceState {
    mutating func loseReport(at now: Instant) {
        (pendingReport, reportLostAt, notices.owesReportLost) = (nil, now, true)
    }
}

extension Records {
    func state() throws -> DeviceState {
        guard let row = try transaction.rows("SELECT sealed FROM device_state").first else { return DeviceState() }
        return try open(row, context: "state") { try JSON.decode(DeviceState.self, from: $0) }
    }

    func update(_ change: (inout DeviceState) throws -> Void) throws {
        var state = try state()
        try change(&state)
        let sealed = sealing.seal(try JSON.encode(state), context: "state")
        try transaction.execute("INSERT OR REPLACE INTO device_state (id, sealed) VALUES (1, \(sealed))")
    }
}
