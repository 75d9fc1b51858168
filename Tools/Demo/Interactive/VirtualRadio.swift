import CercaBase
import CercaRadio

/// The air between virtual radios: who is sending what, and who is in range of whom.
package final class VirtualAir: Sendable {
    fileprivate struct State {
        var broadcasts: [String: Broadcast] = [:]
        /// In dB, for each pair of names that are in range.
        var attenuations: [Set<String>: Int8] = [:]
    }

    fileprivate let state = Locked(State())
    fileprivate let clock: any WallClock

    package init(clock: any WallClock) {
        self.clock = clock
    }

    /// Pairs of names, and the attenuation between them in dB.
    package var ranges: [Set<String>: Int8] {
        get { state.current.attenuations }
        set { state.withLock { $0.attenuations = newValue } }
    }

    package func broadcast(of name: String) -> Broadcast? { state.current.broadcasts[name] }
}

/// A radio on a virtual air. Its scans take no time, so it can follow a clock that leaps.
package final class VirtualRadio: Radio {
    private static let power = RadioSettings().transmitPower

    private let name: String
    private let air: VirtualAir
    private let wanted = Locked<(broadcast: Broadcast?, isOn: Bool)>((nil, true))
    private let listeners = Listeners<RadioStatus>()

    package init(_ name: String, on air: VirtualAir) {
        self.name = name
        self.air = air
    }

    package var status: RadioStatus {
        var status = RadioStatus()
        (status.adapter, status.transmitPower) = ("virtual", Self.power)
        status.problem = wanted.current.isOn ? nil : .poweredOff
        status.isAdvertising = air.broadcast(of: name) != nil
        return status
    }

    package func setPowered(_ isOn: Bool) {
        change { $0.isOn = isOn }
        listeners.send(status)
    }

    package func changes() -> AsyncStream<RadioStatus> { listeners.stream(startingWith: status) }

    package func advertise(_ broadcast: Broadcast?) { change { $0.broadcast = broadcast } }

    package func scan(for kind: BeaconKind, during _: Duration) -> [Reception] {
        let (now, state) = (air.clock.now, air.state.current)
        guard wanted.current.isOn else { return [] }
        return state.broadcasts.compactMap { sender, broadcast in
            guard broadcast.kind == kind, now < broadcast.expiry, let loss = state.attenuations[[name, sender]] else {
                return nil
            }
            return Reception(time: now, payload: broadcast.payload, rssi: Self.power - loss, transmitPower: Self.power)
        }
    }

    package func close() { advertise(nil) }

    private func change(_ body: (inout (broadcast: Broadcast?, isOn: Bool)) -> Void) {
        wanted.withLock { wanted in
            body(&wanted)
            air.state.withLock { [wanted] in $0.broadcasts[name] = wanted.isOn ? wanted.broadcast : nil }
        }
    }
}
