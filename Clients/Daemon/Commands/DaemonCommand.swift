import CercaCommands
import CercaDaemonAPI
import CercaLocation
import ExposureKit
import Glibc

extension Command {
    package static let daemon = Command(
        "cercad", "Trace contacts over Bluetooth, and warn this device's user.",
        subcommands: [
            serve, JoinCommand.command, StatusCommand.command, tracing, sync, DoctorCommand.command,
            LocationCommand.command,
        ])

    private static let serve = Command("serve", "Trace until SIGTERM.", options: DaemonFlags.options) { invocation in
        let termination = TerminationSignals()
        // A limit on file size should fail a write, as a full disk does, and not end the daemon.
        signal(SIGXFSZ, SIG_IGN)
        let flags = try DaemonFlags(invocation)
        let lock = try FolderLock(flags.folder)
        let socket = DaemonFolder.socket(in: flags.folder)
        let daemon = try await Daemon(
            device: flags.device(), radio: flags.openRadio(), clock: SystemClock(), settings: flags.daemonSettings(),
            show: flags.desktop().show)
        SleepWatch.start(environment: invocation.environment) { await daemon.link?.setSleeping($0) }
        let sharing = try flags.locationSharing()
        let server = try daemon.serve(in: flags.folder)
        defer { withExtendedLifetime(lock) {} }
        try invocation.finish(["socket": socket], text: "Serving at \(socket)")
        await withTaskGroup { group in
            group.addTask { await daemon.run() }
            group.addTask { await sharing.run() }
            group.addTask { await termination.wait() }
            // Without its socket nobody could tell it to stop.
            group.addTask { while lock.isInPlace, (try? await Task.sleep(for: .seconds(2))) != nil {} }
            await group.next()
            group.cancelAll()
            // A sync that is cut off goes on from where it was, next time.
            await server.stop(within: .seconds(2))
        }
        guard lock.isInPlace else { throw Failure("\(flags.folder), or its socket, was removed") }
        unlink(socket)
    }

    private static let tracing = Command(
        "tracing", "Turn tracing on or off.", options: DaemonFlags.storeOptions, operands: .one("on|off")
    ) { invocation in
        guard let isOn = ["on": true, "off": false][invocation.operands.joined()] else {
            throw UsageError("say on or off")
        }
        let status = try await DaemonFlags(invocation).call { try await $0.setTracing(isOn) }
        try invocation.finish(status, text: status.text)
    }

    private static let sync = Command(
        "sync", "Fetch and match what the authority has published.", options: DaemonFlags.storeOptions
    ) { invocation in
        let summary = try await DaemonFlags(invocation).call { try await $0.sync() }
        let days = summary.newExposureDays.map(\.description).joined(separator: ", ")
        let work = "Checked \(summary.keysChecked.counting("key")) in \(summary.files.counting("file"))"
        try invocation.finish(summary, text: "\(work): " + (days.isEmpty ? "no new exposure." : "EXPOSED on \(days)."))
    }
}
