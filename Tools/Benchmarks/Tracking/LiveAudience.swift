import CercaBase
import CercaTracking

/// A network whose members all open their chat's stream at once, and then get messages in its channel.
struct LiveAudience: Encodable {
    private struct Turn {
        let usual: Double
        let besideStalled: Double
        let stalledBytes: Int
    }

    let streams: Int
    let openingSeconds: Double
    let idleBytes: Int
    let serverPeakBytes: Int
    /// Of messages to the channel, not counting the stalled reader's.
    let deliveries: Int
    let milliseconds: Double
    let millisecondsBesideStalled: Double
    /// The least that was waiting in the server because the stalled reader's buffers were full.
    let stalledBytes: Int
    let ratio: Double

    init(of count: Int, turns: Int, on tracking: Tracking, flags: [String]) async throws {
        let members = try await SignedInMember.network(of: count + 2, on: tracking)
        self = try await ChildServer.serve("cerca-tracking", flags: flags + ["--chat-rate", "100000"]) { server in
            try LiveAudience(
                members.dropFirst(2), sender: members[0], laggard: members[1], turns: turns, server: server)
        }
    }

    private init(
        _ members: ArraySlice<SignedInMember>, sender: SignedInMember, laggard: SignedInMember, turns count: Int,
        server: ChildServer
    ) throws {
        LoadSocket.raiseLimit()
        idleBytes = try server.peakBytes
        let opening = Stopwatch()
        let readers = try members.map { try $0.follow(port: server.port) }
        for reader in readers { try reader.awaitReady() }
        openingSeconds = opening.wallSeconds

        var deliveries = 0
        func broadcast(_ text: String) throws -> Double {
            let stopwatch = Stopwatch()
            try sender.send([text], to: "network", port: server.port)
            for reader in readers {
                try reader.skip(past: text)
                deliveries += 1
            }
            return stopwatch.wallSeconds * 1000
        }
        let turns = try (1...count).map { turn in
            let (first, second) = ("Turn \(turn), with all reading.", "Turn \(turn), with one stalled.")
            let stalled = try laggard.follow(port: server.port, receiveBuffer: 16 << 10)
            try stalled.awaitReady()
            // Both messages follow the same burst, so that they differ only in whether it has been read.
            _ = try Self.fill(stalled, of: laggard, from: sender, port: server.port)
            try sender.send(["Caught up."], to: String(laggard.id), port: server.port)
            try stalled.skip(past: "Caught up.")
            let usual = try broadcast(first)
            try stalled.skip(past: first)
            let waiting = try Self.fill(stalled, of: laggard, from: sender, port: server.port)
            let besideStalled = try broadcast(second)
            // It was still being served, and has lost nothing.
            try stalled.skip(past: second)
            return Turn(usual: usual, besideStalled: besideStalled, stalledBytes: waiting)
        }
        (streams, self.deliveries, serverPeakBytes) = (readers.count, deliveries, try server.peakBytes)
        (milliseconds, millisecondsBesideStalled) = (turns.map(\.usual).median, turns.map(\.besideStalled).median)
        stalledBytes = turns.map(\.stalledBytes).min() ?? 0
        ratio = millisecondsBesideStalled / milliseconds
    }

    var text: String {
        """
        \(streams.grouped) streams opened in \(openingSeconds.rounded) s. The server's peak was \
        \(serverPeakBytes / 1_000_000) MB, from \(idleBytes / 1_000_000) MB at its start.
        A message reached them all in \(milliseconds.rounded) ms, and in \(millisecondsBesideStalled.rounded) ms beside a \
        reader stalled \(stalledBytes / 1000) KB past its buffers: \(ratio.rounded) times as long.
        """
    }

    /// Writes to the member more than the kernel holds for a socket that is not read. Gives the excess, in bytes.
    private static func fill(_ socket: LoadSocket, of member: SignedInMember, from sender: SignedInMember, port: UInt16)
        throws -> Int
    {
        let texts = [String](repeating: String(repeating: "…", count: 4000), count: 40)
        try sender.send(texts, to: String(member.id), port: port)
        let excess = try texts.map(\.utf8.count).reduce(0, +) - socket.bytesInKernel
        guard excess > 0 else { throw Failure("the reader did not stall: the kernel took all that it was sent") }
        return excess
    }
}
