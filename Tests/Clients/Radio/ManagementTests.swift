import CercaBase
import CercaSupport
import Testing

@testable import CercaRadio

struct ManagementTests {
    private let addParameters: UInt16 = 0x54
    private let addData: UInt16 = 0x55
    private let addOlder: UInt16 = 0x3E
    private let remove: UInt16 = 0x3F

    private func withKernel(
        _ script: ScriptedKernel.Script = .init(),
        run: (ScriptedKernel, any Radio) async throws -> Void
    ) async throws {
        let kernel = ScriptedKernel(script)
        let radio = ThreadedRadio(clock: kernel.clock) { kernel.adapter(ear: $0) }
        try await waitUntil { radio.status.problem != .starting }
        _ = kernel.takeCommands()
        try await run(kernel, radio)
        await radio.close()
    }

    @Test func `the power is known before the first beacon, which is leased in the highest instance`() async throws {
        try await withKernel { kernel, radio in
            #expect(radio.status.transmitPower == -18 && !radio.status.isAdvertising)
            await radio.advertise(Samples.broadcast(1, kind: .dp3t))
            let commands = kernel.takeCommands()
            try #require(commands.map(\.opcode) == [addParameters, addData])
            #expect(commands[0].parameters == Samples.bytes("06 00f00000 0200 3200 40060000 40060000 eb"))
            #expect(commands[1].parameters.starts(with: Samples.bytes("06 1e 00 02011a 020aee")))
            await radio.advertise(Samples.broadcast(1, kind: .dp3t))
            #expect(kernel.takeCommands().isEmpty && radio.status.isAdvertising)
        }
    }

    @Test(arguments: [AdapterSettings.connectable.rawValue, AdapterSettings.discoverable.rawValue])
    func `the event alone withdraws the beacon, with no timer`(flag: UInt32) async throws {
        let kernel = ScriptedKernel()
        // By hand, as one turn of the radio's loop. It blocks, so it is kept off the threads that run tasks.
        let outcome = try await onOwnThread { Result { try turnAfterEvent(flag, kernel: kernel) } }.get().get()
        #expect(outcome.opcodes == [remove] && outcome.problem == .discoverable)
    }

    private func turnAfterEvent(
        _ flag: UInt32, kernel: ScriptedKernel
    ) throws -> (opcodes: [UInt16], problem: RadioProblem?) {
        let adapter = kernel.adapter(ear: Ear(clock: kernel.clock))
        let beacon = Beacon(Samples.broadcast(1), on: kernel.clock)
        try adapter.update(beacon: beacon)
        _ = kernel.takeCommands()

        kernel.send(kernel.settingsEvent([.powered, .lowEnergy, AdapterSettings(rawValue: flag)]))
        guard adapter.sources.contains(where: { $0.wait(for: .zero) }) else { throw Failure("it would not wake") }
        try adapter.receive()
        try adapter.update(beacon: beacon)
        return (kernel.takeCommands().map(\.opcode), adapter.state.problem)
    }

    @Test func `a beacon gets no data if the adapter turns connectable between the two steps`() async throws {
        try await withKernel { kernel, radio in
            let event = kernel.settingsEvent([.powered, .lowEnergy, .connectable])
            kernel.script.withLock { $0.interruptions[addParameters] = event }
            await radio.advertise(Samples.broadcast(1))
            #expect(kernel.takeCommands().map(\.opcode) == [addParameters, remove])
            #expect(radio.status.problem == .discoverable)
        }
    }

    @Test func `a beacon gets no data if it expires between the two steps`() async throws {
        try await withKernel { kernel, radio in
            kernel.script.withLock { $0.delays[addParameters] = .minutes(10) }
            await radio.advertise(Samples.broadcast(1, lasting: .minutes(10)))
            #expect(kernel.takeCommands().map(\.opcode) == [addParameters, remove])
            #expect(!radio.status.isAdvertising && radio.status.problem == nil)
        }
    }

    @Test(arguments: [(UInt16(0x54), UInt8(0x01)), (0x55, 0x0D)])
    func `a kernel that refuses the newer commands gets the older one`(opcode: UInt16, status: UInt8) async throws {
        try await withKernel(.init(refusals: [opcode: ManagementStatus(code: status)])) { kernel, radio in
            await radio.advertise(Samples.broadcast(1, kind: .dp3t))
            #expect(radio.status.isAdvertising && radio.status.transmitPower == nil)
            _ = kernel.takeCommands()
            await radio.advertise(Samples.broadcast(2, kind: .dp3t))
            let commands = kernel.takeCommands()
            try #require(commands.map(\.opcode) == [remove, addOlder])
            #expect(commands[1].parameters.starts(with: Samples.bytes("06 10000000 0200 3200 1b 00 02011a 030368fd")))
        }
    }

    @Test func `a refused beacon is reported, and tried again`() async throws {
        try await withKernel(.init(refusals: [addData: .failed])) { kernel, radio in
            await radio.advertise(Samples.broadcast(1))
            #expect(radio.status.problem == .failed("the kernel could not start the beacon (status 0x03)"))
            kernel.script.withLock { $0.refusals = [:] }
            try await waitUntil { radio.status.isAdvertising && radio.status.problem == nil }
        }
    }

    @Test func `a beacon that expired during a suspend is not sent again`() async throws {
        try await withKernel { kernel, radio in
            await radio.advertise(Samples.broadcast(1))
            _ = kernel.takeCommands()
            kernel.send(kernel.event(0x002D, [1]))
            try await waitUntil { radio.status.problem == .suspended }
            #expect(kernel.takeCommands().map(\.opcode) == [remove])
            kernel.clock.advance(by: .hours(8))
            kernel.send(kernel.event(0x002E, Samples.bytes("00 000000000000 00")))
            try await waitUntil { radio.status.problem == nil }
            #expect(kernel.takeCommands().isEmpty && !radio.status.isAdvertising)
        }
    }

    @Test func `a beacon that the kernel removed is put back`() async throws {
        try await withKernel { kernel, radio in
            await radio.advertise(Samples.broadcast(1))
            _ = kernel.takeCommands()
            kernel.send(kernel.event(0x0024, [6]))
            try await waitUntil { kernel.takeCommands().contains { $0.opcode == addData } }
        }
    }

    @Test func `a jump of the clock ends a beacon at the next call`() async throws {
        try await withKernel { kernel, radio in
            await radio.advertise(Samples.broadcast(1))
            kernel.clock.advance(by: .minutes(10))
            await radio.advertise(Samples.broadcast(1))
            #expect(kernel.takeCommands().last?.opcode == remove && !radio.status.isAdvertising)
        }
    }

    @Test(arguments: [true, false])
    func `a cancelled scan gives what it heard and cleans up, with or without monitors`(hasMonitors: Bool) async throws
    {
        try await withKernel(.init(refusals: hasMonitors ? [:] : [0x52: .unknownCommand])) { kernel, radio in
            let scan = Task { await radio.scan(for: .gaen, during: .hours(1)) }
            try await waitUntil { kernel.takeCommands().contains { $0.opcode == (hasMonitors ? 0x52 : 0x3A) } }
            kernel.send(kernel.event(0x0012, Samples.bytes("000000000001 02 c4 04000000 1800" + Samples.gaenData)))
            kernel.send(kernel.event(0x0012, [1, 2, 3]))
            try await waitUntil { radio.status.malformedPackets == 1 }
            scan.cancel()
            #expect(await scan.value.map(\.payload.hex) == [Samples.gaenPayload])
            #expect(kernel.takeCommands().map(\.opcode) == [hasMonitors ? 0x53 : 0x24])
        }
    }

    @Test func `an adapter without low energy is named as the problem, and a scan returns at once`() async throws {
        try await withKernel(.init(supportsLowEnergy: false)) { _, radio in
            #expect(radio.status.problem == .noLowEnergy)
            #expect(await radio.scan(for: .gaen, during: .hours(1)).isEmpty)
        }
    }

    @Test func `a payload of the wrong length is never sent`() async throws {
        try await withKernel { kernel, radio in
            await radio.advertise(Broadcast(kind: .gaen, payload: [1], expiry: Samples.time + .minutes(1)))
            #expect(kernel.takeCommands().isEmpty)
            #expect(radio.status.problem == .failed("the beacon's payload must have 20 bytes"))
        }
    }

    @Test func `closing withdraws the beacon, and leaves no caller waiting`() async throws {
        try await withKernel { kernel, radio in
            await radio.advertise(Samples.broadcast(1))
            let changes = radio.changes()
            async let scan = radio.scan(for: .gaen, during: .hours(1))
            try await waitUntil { kernel.takeCommands().contains { $0.opcode == 0x52 } }
            await radio.close()
            #expect(await scan.isEmpty)
            #expect(kernel.takeCommands().map(\.opcode) == [remove, 0x53])
            await radio.advertise(Samples.broadcast(2))
            #expect(await changes.allSatisfy { $0.problem == nil } && !radio.status.isAdvertising)
        }
    }

    @Test func `a monitor's note counts only for the adapter's same lifetime`() throws {
        let folder = try TemporaryFolder()
        MonitorNote(path: folder.path("note"), lifetime: "boot/1").write(7)
        #expect(MonitorNote(path: folder.path("note"), lifetime: "boot/1").read() == 7)
        #expect(MonitorNote(path: folder.path("note"), lifetime: "boot/2").read() == nil)
    }
}
