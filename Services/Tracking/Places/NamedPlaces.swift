import CercaBase
import CercaPages
import CercaStorage
import CercaText
import CercaTrackingAPI

/// The circles that a network's administrators name. They give addresses, and raise arrivals and departures.
package struct NamedPlaces: Sendable {
    static let limit = 500
    static let radii = 20.0...50_000

    let tracking: Tracking

    package init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    /// By name.
    package func all(in network: Int) async throws -> [Place] {
        let found = try await tracking.database.read { try $0.places(where: "network_id = \(network)") }
        return found.map { (key: $0.name.folded, place: $0) }.sorted { $0.key < $1.key }.map(\.place)
    }

    @discardableResult
    package func add(_ draft: PlaceDraft, by administrator: Member) async throws -> Place {
        try await save(draft, replacing: nil, by: administrator)
    }

    package func edit(_ id: Int, to draft: PlaceDraft, by administrator: Member) async throws -> Place {
        try await save(draft, replacing: id, by: administrator)
    }

    /// Past alerts and check-ins keep its name.
    package func remove(_ id: Int, by administrator: Member) async throws {
        try await tracking.database.write { transaction in
            let names: [String] = try transaction.values(
                "DELETE FROM places WHERE id = \(id) AND network_id = \(administrator.networkID) RETURNING name")
            guard let name = names.first else { throw Mistake.notFound }
            try tracking.audit.record(Say.removed, by: administrator.signature, about: name, in: transaction)
        }
    }

    private func save(_ given: PlaceDraft, replacing old: Int?, by administrator: Member) async throws -> Place {
        let (draft, network) = (try Self.checked(given), administrator.networkID)
        return try await tracking.database.write { transaction in
            try transaction.lock("places of \(network)")
            let all = try transaction.places(where: "network_id = \(network)")
            let previous = all.first { $0.id == old }
            guard previous?.id == old else { throw Mistake.notFound }
            guard old != nil || all.count < Self.limit else { throw Mistake(Say.tooMany, status: .conflict) }
            guard !all.contains(where: { $0.id != old && $0.name.folded == draft.name.folded }) else {
                throw Mistake(Say.taken, field: "name", status: .conflict)
            }
            let values: SQL = "\(draft.name), \(draft.latitude), \(draft.longitude), \(draft.radius)"
            let statement: SQL =
                old.map { "UPDATE places SET (name, latitude, longitude, radius) = (\(values)) WHERE id = \($0)" }
                ?? "INSERT INTO places (network_id, name, latitude, longitude, radius) VALUES (\(network), \(values))"
            guard let id = try transaction.values("\(statement) RETURNING id", as: Int.self).first else {
                throw Mistake.notFound
            }
            let place = Place(id: id, draft)
            if previous?.hasSameCircle(as: place) != true {
                try Crossings(tracking).start(at: place, in: network, transaction)
            }
            try tracking.audit.record(Say.saved, by: administrator.signature, about: place.name, in: transaction)
            return place
        }
    }

    private static func checked(_ given: PlaceDraft) throws -> PlaceDraft {
        var draft = given
        draft.name = draft.name.trimmed
        try Mistake.checkLine(draft.name, limit: 100, field: "name")
        try Mistake.checkPosition(latitude: draft.latitude, longitude: draft.longitude)
        guard radii.contains(draft.radius) else { throw Mistake(Say.badRadius, field: "radius") }
        return draft
    }
}

extension Place {
    init(_ row: Row) throws {
        let draft = try PlaceDraft(
            name: row.get("name"), latitude: row.get("latitude"), longitude: row.get("longitude"),
            radius: row.get("radius"))
        try self.init(id: row.get("id"), draft)
    }

    fileprivate func hasSameCircle(as other: Place) -> Bool {
        latitude == other.latitude && longitude == other.longitude && radius == other.radius
    }
}

extension Transaction {
    func places(where condition: SQL) throws -> [Place] {
        try rows("SELECT * FROM places WHERE \(condition)").map(Place.init)
    }
}

private enum Say {
    static let saved = Phrase(en: "Saved a place", es: "Guardó un lugar", pt: "Salvou um lugar")
    static let removed = Phrase(en: "Removed a place", es: "Eliminó un lugar", pt: "Removeu um lugar")
    static let taken = Phrase(
        en: "Another place has this name. Choose a different one.", es: "Otro lugar tiene este nombre. Elige otro.",
        pt: "Outro lugar tem este nome. Escolha outro.")
    static let tooMany = Phrase(
        en: "A network can have \(NamedPlaces.limit) places. Remove one first.",
        es: "Una red puede tener \(NamedPlaces.limit) lugares. Elimina uno primero.",
        pt: "Uma rede pode ter \(NamedPlaces.limit) lugares. Remova um primeiro.")
    static let badRadius = Phrase(
        en: "Give a radius from 20 to 50000 metres.", es: "Indica un radio de 20 a 50000 metros.",
        pt: "Informe um raio de 20 a 50000 metros.")
}
