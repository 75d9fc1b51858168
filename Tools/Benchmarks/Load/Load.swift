import CercaBase

/// Requests sent over many connections, each of which sends its next when its last is answered.
struct Load {
    /// How many replies had each status.
    private(set) var statuses: [Int: Int] = [:]
    private(set) var seconds = 0.0
    private var waits: [Double] = []

    init(_ requests: [[UInt8]], connections: Int, port: UInt16) throws {
        LoadSocket.raiseLimit()
        let sockets = try (0..<min(connections, requests.count)).map { _ in try LoadSocket(port: port) }
        var (unsent, sentAt) = (requests[...], sockets.map { _ in 0.0 })
        let stopwatch = Stopwatch()
        func sendNext(on index: Int) throws {
            guard let request = unsent.popFirst() else { return }
            sentAt[index] = stopwatch.wallSeconds
            try sockets[index].send(request)
        }
        for index in sockets.indices { try sendNext(on: index) }
        while waits.count < requests.count {
            for index in try LoadSocket.ready(among: sockets) {
                try sockets[index].receive()
                guard let status = sockets[index].takeReply() else { continue }
                statuses[status, default: 0] += 1
                waits.append(stopwatch.wallSeconds - sentAt[index])
                try sendNext(on: index)
            }
        }
        seconds = stopwatch.wallSeconds
    }

    var longestWait: Double { waits.max() ?? 0 }
}
