import CercaDaemonAPI
import CercaLibCap
import CercaRadio
import CercaText
import ExposureKit

/// A device on a radio: it keeps the beacon fresh, listens, syncs, and tells its user.
package final class Daemon: Sendable {
    package struct Settings: Sendable {
        /// From the start of one scan to the start of the next.
        package var scanInterval = Duration.seconds(60)
        package var scanDuration = Duration.seconds(20)
        package var logger = Logger()

        package init() {}
    }

    /// What those who listen should know of.
    enum Change {
        case status
        case event(DaemonEvent)
    }

    let device: ExposureManager
    let clock: any WallClock
    /// Nil for a command that only opens the store.
    let link: RadioLink?
    let changes = Listeners<Change>()
    let logger: Logger
    private let show: @Sendable (Notice) async -> Bool
    private let noticeTurns = Turns()
    /// Shown, though the store could not note that.
    private let unmarked = Locked<Set<Notice>>([])
    private let choreFault = Locked<DeviceError?>(nil)

    /// `show` puts a notice before the user, and says whether it could.
    package init(
        device: ExposureManager, radio: (any Radio)?, clock: any WallClock, settings: Settings = Settings(),
        show: @escaping @Sendable (Notice) async -> Bool = { _ in false }
    ) {
        self.device = device
        self.clock = clock
        self.show = show
        logger = settings.logger
        link = radio.map { RadioLink(device: device, radio: $0, clock: clock, settings: settings) }
    }

    /// Why the store last failed when nobody was there to be told.
    var storeFault: DeviceError? { link?.fault ?? choreFault.current }

    /// Until cancelled. Then it lets go of the radio.
    package func run() async {
        await withDiscardingTaskGroup { group in
            group.addTask { await self.relayEvents() }
            group.addTask { await Self.eachSecond { await self.link?.keepBeaconFresh() } }
            group.addTask { await Self.eachSecond { await self.scanIfDue() } }
            group.addTask {
                var last: Instant?
                await Self.eachSecond {
                    let now = self.clock.now
                    if let last, (last..<last + .minutes(1)).contains(now) { return }
                    last = now
                    await self.doChores()
                }
            }
            // Not after the others, since a request to the authority can take a second to give up.
            while (try? await Task.sleep(for: .days(1))) != nil {}
            await link?.radio.close()
        }
    }

    /// `run` calls this and `doChores` on its timers. A caller that moves the clock calls them itself.
    package func scanIfDue() async {
        if await link?.scanIfDue() == true { announce() }
    }

    /// Passes on what the radio and the device say, until cancelled. `run` includes it.
    package func relayEvents() async {
        await withDiscardingTaskGroup { group in
            if let link { group.addTask { await self.relayRadio(link) } }
            for await event in device.events() {
                switch event {
                case .exposed(let exposure): changes.send(.event(.exposed(exposure.day)))
                case .reported: changes.send(.event(.reported))
                // The log never says that there was an exposure or a report.
                case .syncFailed(let error): logger.log(.warning, "a sync failed", ["cause": error.description])
                case .exposureWithdrawn, .reportWithdrawn, .reportFailed, .synced: break
                }
                await deviceChanged()
            }
        }
    }

    /// For after anything that may have changed the keys, the switch or the warnings.
    func deviceChanged() async {
        await link?.renewBeacon()
        announce()
    }

    /// One at a time, or two callers would show the same.
    func showNotices() async {
        await noticeTurns.take { [self] in
            for notice in (try? await device.dueNotices()) ?? [] {
                if !unmarked.current.contains(notice), await !show(notice) { continue }
                let isMarked = (try? await device.markShown(notice)) != nil
                unmarked.withLock { if isMarked { $0.remove(notice) } else { $0.insert(notice) } }
            }
        }
    }

    private func announce() {
        changes.send(.status)
    }

    private func relayRadio(_ link: RadioLink) async {
        var logged = RadioProblem?.some(.starting)
        for await status in link.radio.changes() {
            if status.problem != logged {
                let trouble = status.problem?.trouble(in: .english)
                let fields = ["adapter": status.adapter, "cause": trouble?.description].compactMapValues { $0 }
                if trouble == nil { logger.log(.info, "the radio works", fields) }
                if trouble != nil { logger.log(.warning, "the radio has a problem", fields) }
                logged = status.problem
            }
            device.setRadioAvailable(status.problem == nil)
            await deviceChanged()
        }
    }

    /// Renews the beacon, syncs or sends if that is due, deletes what has expired, and shows what is to be told.
    package func doChores() async {
        await link?.renewBeacon()
        var fault: DeviceError?
        do {
            try await device.performDueWork()
        } catch {
            fault = error == .cancelled ? nil : error
        }
        if let fault { logger.log(.error, "the store failed", ["cause": fault.description]) }
        choreFault.withLock { $0 = fault }
        await deviceChanged()
        await showNotices()
        // Or the daemon would stay as large as its largest sync.
        malloc_trim(0)
    }

    /// Looking at the wall clock each second, and not sleeping until a due time, copes with suspend and a clock that
    /// is set.
    private static func eachSecond(_ body: () async -> Void) async {
        repeat { await body() } while (try? await Task.sleep(for: .seconds(1))) != nil
    }
}
