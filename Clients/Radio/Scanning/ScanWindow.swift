import CercaBase

/// What one scan has heard. Addresses live no longer than it does.
struct ScanWindow {
    static let receptionLimit = 256
    static let identifierLimit = 4096
    static let peerLimit = 256
    static let readLimit = 8

    /// A device that may have a DP-3T identifier, but does not advertise it.
    private struct Peer {
        var hint: AdvertisingData.Hint
        var isConnectable: Bool
        var identifier: [UInt8]?
    }

    let kind: BeaconKind
    /// Whether a device was heard that may keep its identifier in a scan response.
    private(set) var needsScanResponses = false
    private var identifiers = Tallies<[UInt8]>(capacity: identifierLimit)
    private var forgotten = 0
    private var peers: [DeviceAddress: Peer] = [:]
    private var peerTallies = Tallies<DeviceAddress>(capacity: peerLimit)
    private var tried: Set<DeviceAddress> = []

    init(kind: BeaconKind) {
        self.kind = kind
    }

    /// How many identifiers and devices are in memory.
    var size: Int { identifiers.count + peers.count }

    mutating func hear(_ report: Report, at time: Instant) throws(Malformed) {
        let data = try AdvertisingData(report.data, kind: kind)
        let tally = Tally(time: time, rssi: report.rssi, transmitPower: data.transmitPower)
        if let payload = data.payload {
            learn(payload, from: report.address)
            count(tally, for: payload)
        } else if kind == .dp3t, let hint = data.hint {
            hearPeer(report, hint: hint, tally: tally)
        }
        if data.payload == nil, data.hasMisfitPayload { throw Malformed() }
    }

    /// Gives a device's hearings, past and future, to the identifier that it turned out to have.
    mutating func learn(_ identifier: [UInt8], from address: DeviceAddress) {
        guard let peer = peers[address] else { return }
        peers[address]?.identifier = identifier
        if peer.identifier == nil, let tally = peerTallies[address] { count(tally, for: identifier) }
    }

    /// The device most worth connecting to. None is given twice.
    mutating func takePeerToRead() -> DeviceAddress? {
        guard tried.count < Self.readLimit else { return nil }
        let waiting = peers.filter { $0.value.isConnectable && $0.value.identifier == nil && !tried.contains($0.key) }
        let ranks = waiting.map { (address: $0.key, rank: ($0.value.hint, peerTallies[$0.key]?.meanRSSI ?? .min)) }
        guard let best = ranks.max(by: { $0.rank < $1.rank }) else { return nil }
        tried.insert(best.address)
        return best.address
    }

    var outcome: (receptions: [Reception], dropped: Int) {
        let receptions = identifiers.best(Self.receptionLimit).map { payload, tally in
            Reception(
                time: tally.first, payload: payload, rssi: tally.meanRSSI ?? .unknownLevel,
                transmitPower: tally.transmitPower)
        }
        return (receptions, forgotten + identifiers.count - receptions.count)
    }

    private mutating func count(_ tally: Tally, for identifier: [UInt8]) {
        forgotten += identifiers.add(tally, to: identifier).count
    }

    private mutating func hearPeer(_ report: Report, hint: AdvertisingData.Hint, tally: Tally) {
        for address in peerTallies.add(tally, to: report.address) { peers[address] = nil }
        var peer = peers[report.address] ?? Peer(hint: hint, isConnectable: false)
        peer.hint = max(peer.hint, hint)
        peer.isConnectable = peer.isConnectable || report.isConnectable
        peers[report.address] = peer
        if let identifier = peer.identifier {
            count(tally, for: identifier)
        } else if hint == .service, report.isScannable {
            needsScanResponses = true
        }
    }
}
