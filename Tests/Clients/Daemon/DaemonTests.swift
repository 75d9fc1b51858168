import CercaDaemon
import CercaDaemonAPI
import CercaDemo
import CercaSupport
import ExposureKit
import Testing

/// Real daemons on the virtual air, called through their sockets.
struct DaemonTests {
    private func client(_ index: Int, of town: Town, language: String = "en") async -> DaemonClient {
        DaemonClient(folder: await town.residents[index].folder, language: language)
    }

    private func issueCode(in town: Town) async throws -> String {
        try await town.stage.service.codes.issue(onset: town.stage.clock.now.day).code.spaced
    }

    private func play(_ lines: String..., in town: Town) async throws {
        for line in lines { _ = try await town.perform(line) }
    }

    @Test(arguments: ExposureProtocol.allCases)
    func `a near contact is warned once, in the status, the events and a notice`(kind: ExposureProtocol) async throws {
        let town = try await Town(using: kind)
        let (ana, beto, carla) = await (client(0, of: town), client(1, of: town), client(2, of: town))
        let day = town.stage.clock.now.day
        let events = Locked<[DaemonEvent]>([])
        let listening = Task { for await event in beto.events() { events.withLock { $0.append(event) } } }
        guard case .status(let first) = try await eventually({ events.current.first }) else {
            throw Failure("no status came first")
        }
        #expect(first.active && first.radio.advertising && first.problems == [])

        try await play("near ana beto", "far ana carla", "wait 30m", in: town)
        #expect(try await ana.status().radio.nearby == 2)
        let after = try await ana.report(ReportRequest(code: issueCode(in: town)))
        #expect(after.state == .infected && after.problems.map(\.code) == [.reported])
        #expect(town.air.broadcast(of: "Ana") == nil)
        try await play("apart", "wait 2d", in: town)

        try await waitUntil { events.current.contains(.exposed(day)) }
        #expect(try await beto.status().exposures == [.init(day: day, daysAgo: 2, isNew: true)])
        #expect(try await beto.acknowledgeExposures().exposures.map(\.isNew) == [false])
        #expect(try await carla.status().state == .healthy)
        #expect(town.notices.current.map(\.name) == ["Beto"])
        #expect(try await ana.startAgain().active && town.air.broadcast(of: "Ana") != nil)
        await town.close()
        await listening.value
    }

    @Test(arguments: ExposureProtocol.allCases)
    func `the beacon changes every 10 to 20 minutes`(kind: ExposureProtocol) async throws {
        let town = try await Town(using: kind)
        var payloads: [[UInt8]] = []
        for _ in 0..<180 {
            payloads.append(try #require(town.air.broadcast(of: "Ana")).payload)
            await town.wait(.minutes(1))
        }
        let lives = Dictionary(grouping: payloads.filter { $0 != payloads.last }) { $0 }.values.map(\.count)
        #expect(lives.count >= 8 && lives.allSatisfy((10...20).contains))
        #expect(kind == .dp3t ? Set(lives) == [15] : Set(lives).count > 1)
        await town.close()
    }

    @Test func `the switch, a negative result and erasing reach the air at once`() async throws {
        let town = try await Town(using: .dp3t)
        let ana = await client(0, of: town)
        #expect(try await ana.setTracing(false).problems.map(\.code) == [.tracingOff])
        #expect(town.air.broadcast(of: "Ana") == nil)
        #expect(try await ana.setTracing(true).active)
        let known = try PatientLink(await ana.showPatientCode().url).key.ephIDs.map(\.bytes)
        #expect(known.contains(try #require(town.air.broadcast(of: "Ana")).payload))
        #expect(try await ana.enterNegativeResult().keyRenewal == nil)
        #expect(!known.contains(try #require(town.air.broadcast(of: "Ana")).payload))
        #expect(try await ana.erase().problems.map(\.code) == [.notJoined])
        #expect(town.air.broadcast(of: "Ana") == nil)

        let joined = try await ana.join(JoinRequest(url: town.stage.server.url, fingerprint: town.stage.fingerprint))
        #expect(joined.problems.map(\.code) == [.noConsent] && town.air.broadcast(of: "Ana") == nil)
        #expect(try await ana.setConsent(true).active)
        await town.close()
    }

    @Test func `a report made offline is saved, and sent when the server is back`() async throws {
        let town = try await Town(using: .dp3t)
        let ana = await client(0, of: town)
        let code = try await issueCode(in: town)
        try await play("server off", in: town)
        let trouble = await #expect(throws: Trouble.self) { try await ana.report(ReportRequest(code: code)) }
        #expect(trouble?.code == .reportPending && trouble?.detail?.hasPrefix("RTSEN") == true)
        try await play("wait 3h", in: town)
        #expect(try await ana.status().problems.map(\.code.rawValue) == ["network", "reportPending"])
        try await play("server on", "wait 1h", in: town)
        #expect(try await ana.status().state == .infected)
        await town.close()
    }

    @Test func `a saved report whose code expires is not lost in silence`() async throws {
        let town = try await Town(using: .dp3t)
        let ana = await client(0, of: town)
        let code = try await issueCode(in: town)
        try await play("server off", in: town)
        await #expect(throws: Trouble.self) { try await ana.report(ReportRequest(code: code)) }
        try await play("wait 25h", "server on", "wait 2h", in: town)
        #expect(try await ana.status().problems.map(\.code.rawValue) == ["reportLost"])
        #expect(town.notices.current.map(\.notice) == [.reportLost])
        #expect(try await ana.report(ReportRequest(code: issueCode(in: town))).problems.map(\.code) == [.reported])
        await town.close()
    }

    @Test func `troubles name their cause in the caller's language, and change nothing`() async throws {
        let town = try await Town(using: .gaen)
        let ana = await client(0, of: town, language: "pt_BR.UTF-8")
        let (url, later) = (town.stage.server.url, town.stage.clock.now.day.advanced(by: 2))
        let calls: [(String, () async throws -> any Sendable)] = [
            ("12 dígitos", { try await ana.report(ReportRequest(code: "123")) }),
            ("já foi usado", { try await ana.report(ReportRequest(code: "000 000 000 000")) }),
            ("ainda não chegou", { try await ana.report(ReportRequest(code: "000000000000", onset: later)) }),
            ("códigos QR", { try await ana.showPatientCode() }),
            ("64 caracteres", { try await ana.join(JoinRequest(url: url, fingerprint: "abc")) }),
            ("provar", { try await ana.join(JoinRequest(url: url, fingerprint: String(repeating: "0", count: 64))) }),
            ("P-256", { try await ana.join(JoinRequest(url: url, publicKey: "no")) }),
            ("endereço", { try await ana.join(JoinRequest(url: "nowhere", fingerprint: town.stage.fingerprint)) }),
        ]
        for (words, call) in calls {
            let trouble = await #expect(throws: Trouble.self) { try await call() }
            #expect(trouble?.cause.contains(words) == true, "\(words)")
        }
        #expect(try await ana.status().problems == [])
        try await play("bluetooth ana off", in: town)
        let status = try await ana.status()
        #expect(status.tracing && !status.active && status.problems.map(\.cause) == ["O Bluetooth está desligado."])
        await town.close()
        #expect(await #expect(throws: Trouble.self) { try await ana.status() }?.code == .notRunning)
    }
}
