import CercaCommands
import CercaDaemonAPI
import CercaLocation

enum LocationCommand {
    static let command = Command(
        "location", "Share this machine's position, from gpsd, with a tracking network.",
        subcommands: [join, run, status, leave])

    private static let join = Command(
        "join", "Start sharing, with the link that the tracking service shows for a new device.",
        details: """
            Your network's administrators will see where this machine is, and where it has been, while your sharing
            switch is on. The link is a secret: give - to type or pipe it in, and keep it out of the shell's history.
            """,
        options: DaemonFlags.storeOptions, operands: .one("LINK")
    ) { invocation in
        let flags = try DaemonFlags(invocation)
        let given = invocation.operands.joined()
        try await flags.location.join(DeviceLink(given == "-" ? readLine() ?? "" : given), with: flags.http())
        try await report(invocation)
    }

    private static let run = Command(
        "run", "Share in the foreground until SIGTERM, without Bluetooth. `cercad serve` shares too.",
        options: DaemonFlags.storeOptions + [DaemonFlags.gpsd.spec]
    ) { invocation in
        let termination = TerminationSignals()
        let flags = try DaemonFlags(invocation)
        guard let status = try await flags.location.status() else { throw Failure(notJoined) }
        guard !status.running else { throw Failure("another cercad is already sharing from \(flags.folder)") }
        let sharing = try flags.locationSharing()
        try invocation.finish(["server": status.server], text: "Sharing with \(status.server)")
        await withTaskGroup { group in
            group.addTask { await sharing.run() }
            await termination.wait()
            group.cancelAll()
        }
    }

    private static let status = Command(
        "status", "Say whether positions are being read and sent.", options: DaemonFlags.storeOptions, action: report)

    private static let leave = Command(
        "leave", "Stop sharing, forget the link, and erase the positions that were not sent.",
        options: DaemonFlags.storeOptions
    ) { invocation in
        try await DaemonFlags(invocation).location.leave()
        try invocation.finish(["sharing": false], text: "This machine no longer shares its position.")
    }

    private static let notJoined = "this machine shares no position; set it up with: cercad location join LINK"

    @Sendable private static func report(_ invocation: Invocation) async throws {
        guard let status = try await DaemonFlags(invocation).location.status() else { throw Failure(notJoined) }
        try invocation.finish(status, text: TextTable.render(status.rows))
    }
}
