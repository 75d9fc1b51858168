import CercaDaemonAPI
import CercaRadio
import CercaText
import ExposureKit

extension Daemon {
    func status(in language: Language) async throws(DeviceError) -> DaemonStatus {
        let known = try await device.status()
        var status = DaemonStatus(now: clock.now)
        status.state = DaemonStatus.State(rawValue: known.state.rawValue) ?? .healthy
        status.authority = known.authority.map {
            DaemonStatus.Authority(
                name: $0.name, url: $0.url, fingerprint: $0.publicKey.fingerprint, protocol: $0.protocol.rawValue,
                adviceURL: $0.adviceURL)
        }
        status.consent = known.authorization == .authorized
        status.tracing = known.isTracing
        status.radio = radioStatus(in: language)
        (status.sightings, status.contacts) = (known.sightings, known.contacts)
        status.exposures = known.exposureDays.map { [today = status.now.day] exposure in
            DaemonStatus.Exposure(
                day: exposure.day, daysAgo: max(exposure.day.distance(to: today), 0),
                isNew: !known.acknowledgedDays.contains(exposure.day))
        }
        (status.lastSync, status.reportedAt, status.keyRenewal) = (known.lastSync, known.reportedAt, known.keyRenewal)
        (status.reportPending, status.reportRevisable) = (known.hasPendingReport, known.isReportRevisable)
        let obstacles = obstacles(known, in: language)
        status.active = obstacles.isEmpty
        status.problems = obstacles + [known.syncError?.trouble(in: language)].compactMap { $0 }
        if let error = known.reportError, known.hasPendingReport {
            status.problems.append(error.pendingTrouble(in: language))
        }
        if known.hasLostReport { status.problems.append(Advice.reportLost.trouble(in: language)) }
        return status
    }

    private func radioStatus(in language: Language) -> DaemonStatus.Radio {
        var summary = DaemonStatus.Radio()
        guard let link else { return summary }
        let (status, scan) = (link.radio.status, link.lastScan)
        (summary.adapter, summary.advertising) = (status.adapter, status.isAdvertising)
        summary.problem = status.problem?.trouble(in: language)
        summary.transmitPower = status.transmitPower.map(Int.init)
        (summary.lastScan, summary.nearby) = (scan?.start, scan?.heard ?? 0)
        (summary.malformedPackets, summary.droppedBeacons) = (status.malformedPackets, status.droppedBeacons)
        return summary
    }

    /// What stops tracing, in the order in which to mend it.
    private func obstacles(_ known: DeviceStatus, in language: Language) -> [Trouble] {
        if known.reportedAt != nil { return [Advice.reported.trouble(in: language)] }
        let choice: Advice? =
            if known.authority == nil {
                .notJoined
            } else if known.authorization != .authorized {
                .noConsent
            } else {
                known.isTracing ? nil : .tracingOff
            }
        return [
            choice?.trouble(in: language), link == nil ? Advice.notRunning.trouble(in: language) : nil,
            link?.radio.status.problem?.trouble(in: language), storeFault?.trouble(in: language),
        ].compactMap { $0 }
    }
}
