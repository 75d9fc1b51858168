import CercaBase
import CercaMetrics
import CercaStorage

/// The readers of this replica. While there are any, one task reads the store for them all.
final class Hub: Sendable {
    private struct State {
        var readers: Set<Reader> = []
        var pump: (inbox: Inbox, task: Task<Void, Never>)?
    }

    private let state = Locked(State())
    private let database: Database
    private let wakes: Wakes
    private let logger: Logger
    private let reads: Metrics.Family

    init(_ database: Database, wakes: Wakes, logger: Logger, metrics: Metrics) {
        self.database = database
        self.wakes = wakes
        self.logger = logger
        reads = metrics.counter("cerca_live_reads_total", "Reads of the store on behalf of live readers.")
    }

    var readers: [Reader] { state.withLock { Array($0.readers) } }

    func add(_ reader: Reader) {
        state.withLock { state in
            state.readers.insert(reader)
            if state.pump == nil {
                let inbox = Inbox()
                state.pump = (inbox, Task.detached { await self.run(inbox) })
            }
            state.pump?.inbox.post { $0.joined.append(reader) }
        }
    }

    func remove(_ reader: Reader) {
        state.withLock { state in
            state.readers.remove(reader)
            state.pump?.inbox.post { $0.left.append(reader) }
            guard state.readers.isEmpty else { return }
            state.pump?.task.cancel()
            state.pump = nil
        }
    }

    private func run(_ inbox: Inbox) async {
        async let _: Void = wakes.listen { wake in inbox.post { $0.wakes.insert(wake) } }
        var board = Board()
        for await _ in inbox.rings where !Task.isCancelled {
            let news = inbox.take()
            for reader in news.joined { board.add(reader) }
            for reader in news.left { board.remove(reader) }
            guard let round = board.round(for: news.wakes) else { continue }
            do {
                reads.add()
                let findings = try await database.read { try round.read(in: $0) }
                board.deliver(findings, of: round)
                for (name, batch) in findings.batches where batch.isPartial {
                    inbox.post { $0.wakes.insert(.stream(name)) }
                }
            } catch {
                logger.log(.error, "live events cannot be read", ["cause": "\(error)"])
                try? await Task.sleep(for: .seconds(1))
                inbox.post { $0.wakes.formUnion(news.wakes) }
            }
        }
    }
}

/// What has happened since the pump last looked. Whatever arrives during one read shares the next.
private final class Inbox: Sendable {
    struct News {
        var joined: [Reader] = []
        var left: [Reader] = []
        var wakes: Set<Wake> = []
    }

    let rings: AsyncStream<Void>
    private let bell: AsyncStream<Void>.Continuation
    private let news = Locked(News())

    init() {
        (rings, bell) = AsyncStream.makeStream(bufferingPolicy: .bufferingNewest(1))
    }

    func post(_ change: (inout News) -> Void) {
        news.withLock(change)
        bell.yield()
    }

    func take() -> News {
        news.withLock { news in
            defer { news = News() }
            return news
        }
    }
}
