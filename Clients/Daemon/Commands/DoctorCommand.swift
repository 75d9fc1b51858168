import CercaCommands
import CercaDaemonAPI
import CercaLocation
import CercaRadio

enum DoctorCommand {
    static let command = Command(
        "doctor", "Check the store, the radio, the authority, the desktop and location sharing.",
        details: "It syncs, to test the connection and the clock. With no daemon running, it opens the radio itself.",
        options: DaemonFlags.options
    ) { invocation in
        let flags = try DaemonFlags(invocation)
        let location = try await flags.location.examine(with: flags.http())
        var findings: [Finding]
        do {
            findings = try await flags.call { try await examine($0, flags: flags, sharesLocation: !location.isEmpty) }
        } catch {
            findings = [Finding("store", isHealthy: false, "\(error)")]
        }
        // A station has no desktop, and needs none.
        let fault = try await flags.desktop().fault()
        let notices =
            fault.map { "none takes notifications (\($0)); warnings wait for one, and show in cerca-tui" }
            ?? "notifications work"
        try invocation.finish(examining: findings + location + [Finding("desktop", isHealthy: true, notices)])
    }

    private static func examine(_ daemon: DaemonClient, flags: DaemonFlags, sharesLocation: Bool) async throws
        -> [Finding]
    {
        let status = try await daemon.status()
        // A machine that only shares its position needs no adapter.
        if sharesLocation, status.authority == nil {
            return [Finding("tracing", isHealthy: true, "not used: no health authority was joined")]
        }
        func finding(_ subject: String, among codes: [Trouble.Code], else fine: String) -> Finding {
            let trouble = status.problems.first { codes.contains($0.code) }
            return Finding(subject, isHealthy: trouble == nil, trouble?.description ?? fine)
        }
        let running = finding("daemon", among: [.notRunning], else: "running")
        let radio = running.isHealthy ? status.radioFinding : try await probeRadio(flags)
        var findings = [
            store(in: flags.folder) ?? finding("store", among: [.database], else: flags.folder), running, radio,
            finding("tracing", among: [.notJoined, .noConsent, .tracingOff], else: status.tracing ? "on" : "ended"),
        ]
        if let authority = status.authority { findings.append(await reach(authority, through: daemon)) }
        if status.reportPending { findings.append(finding("report", among: [.reportPending], else: "being sent")) }
        return findings
    }

    private static func store(in folder: String) -> Finding? {
        ["device.key", "device.sqlite"].map { "\(folder)/\($0)" }.first(where: File.isShared).map {
            Finding("store", isHealthy: false, "Others can read \($0). Run: chmod 600 \($0)")
        }
    }

    private static func reach(_ authority: DaemonStatus.Authority, through daemon: DaemonClient) async -> Finding {
        do {
            _ = try await daemon.sync()
            return Finding("authority", isHealthy: true, "\(authority.text); its signature and this clock are good")
        } catch {
            return Finding("authority", isHealthy: false, error.description)
        }
    }

    private static func probeRadio(_ flags: DaemonFlags) async throws -> Finding {
        let radio = try flags.openRadio()
        let status = await radio.changes().first { $0.problem != .starting } ?? radio.status
        await radio.close()
        let trouble = status.problem?.trouble(in: .english)
        return Finding("radio", isHealthy: trouble == nil, trouble?.description ?? "\(status.adapter ?? "it") is ready")
    }
}

extension DaemonStatus {
    fileprivate var radioFinding: Finding {
        if let trouble = radio.problem { return Finding("radio", isHealthy: false, trouble.description) }
        let counts =
            "\(radio.malformedPackets.counting("malformed packet")) and \(radio.droppedBeacons.counting("beacon")) dropped"
        return Finding("radio", isHealthy: true, "\(radio.adapter ?? "it") is ready; \(counts)")
    }
}

extension Trouble.Code {
    fileprivate static let database = Trouble.Code(rawValue: "database")
}
