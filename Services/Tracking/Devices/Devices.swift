import CercaBase
import CercaCryptography
import CercaOutbox
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

/// The phones and receivers that report for a member, each with a token of its own.
package struct Devices: Sendable {
    private typealias Say = DeviceWords

    static let limit = 20

    let tracking: Tracking

    package init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    /// A token has too many bits to guess, so a plain hash protects it.
    static func digest(of token: String) -> [UInt8] { SHA256.hash(Array(token.utf8)) }

    /// Turns sharing on, unless the member has turned it off. Either way it is recorded, and they are told.
    package func add(_ new: NewDevice, for owner: Member, by actor: String) async throws -> DeviceSetUp {
        let name = new.name.trimmed.composed
        try Mistake.checkLine(name, limit: 60, field: "name")
        guard new.hasConsent else { throw Say.needsConsent }
        let (token, letterhead) = (tracking.context.random.bytes(20).hex, try await tracking.letterhead())
        return try await tracking.database.write { transaction in
            var member = try transaction.lockMember(owner.id, of: owner.networkID)
            guard let network = try transaction.network(member.networkID) else { throw Mistake.notFound }
            guard try transaction.value("SELECT count(*) FROM devices WHERE member_id = \(owner.id)") < Self.limit
            else {
                throw Say.tooMany
            }
            let id: Int = try transaction.value(
                """
                INSERT INTO devices (member_id, name, digest, created_at, created_by)
                VALUES (\(owner.id), \(name), \(Self.digest(of: token)), \(tracking.now), \(actor)) RETURNING id
                """)
            try History(tracking).record(
                Phrase { "\(Say.added[$0]): \(name)" }, by: actor, about: member, in: transaction)
            if member.sharing == .unset {
                member = try Sharing(tracking).set(.on, for: member, by: actor, in: transaction)
            }
            // Someone who is pending reaches their switch only with a code, so they must hold one that works.
            try Activation(tracking).renewLapsedCode(of: member, in: network, on: letterhead, transaction)
            let url = letterhead.url + (member.isPending ? Places.activation : Places.home).path
            let text = Say.notice(of: name, by: actor, to: member, of: network, url: url)
            if let mail = letterhead.mail(to: member, subject: Say.subject, text: text) {
                try tracking.outbox.queue(mail, in: transaction)
            }
            let links = SetUpLinks(siteURL: letterhead.url, token: token, seconds: network.intervalSeconds)
            return try DeviceSetUp(
                id: id, token: token, intervalSeconds: network.intervalSeconds, isSharing: member.sharing == .on,
                apps: App.allCases.map(links.links))
        }
    }

    /// While the member is not sharing, nobody else learns when their phone was in touch.
    func all(of member: Member, seenBy viewer: Member) async throws -> [Device] {
        let isDetailed = member.id == viewer.id || member.sharing == .on
        return try await tracking.database.read { transaction in
            try transaction.rows("SELECT * FROM devices WHERE member_id = \(member.id) ORDER BY id").map { row in
                var device = try Device(
                    id: row.get("id"), name: row.get("name"), createdAt: row.get("created_at"),
                    createdBy: row.get("created_by"), seenAt: isDetailed ? row.get("seen_at", as: Instant?.self) : nil)
                guard isDetailed else { return device }
                device.troubles = try Self.troubles(of: device.id, in: transaction).filter {
                    member.id == viewer.id || $0.reason != .sharingOff
                }
                return device
            }
        }
    }

    /// Its token stops working. The points that it sent stay.
    func remove(_ id: Int, of owner: Member, by actor: String) async throws {
        try await tracking.database.write { transaction in
            let member = try transaction.lockMember(owner.id, of: owner.networkID)
            let names = try transaction.values(
                "DELETE FROM devices WHERE id = \(id) AND member_id = \(member.id) RETURNING name", as: String.self)
            guard let name = names.first else { throw Mistake.notFound }
            try History(tracking).record(
                Phrase { "\(Say.removed[$0]): \(name)" }, by: actor, about: member, in: transaction)
        }
    }

    private static func troubles(of device: Int, in transaction: Transaction) throws -> [Device.Count] {
        try transaction.rows("SELECT * FROM device_troubles WHERE device_id = \(device) ORDER BY last_at DESC, reason")
            .map {
                try Device.Count(
                    reason: Trouble(rawValue: $0.get("reason")) ?? .unreadable, times: $0.get("times"),
                    lastAt: $0.get("last_at"))
            }
    }
}
