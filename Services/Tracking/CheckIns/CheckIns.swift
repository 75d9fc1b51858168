import CercaBase
import CercaPages
import CercaPush
import CercaStorage
import CercaText
import CercaTrackingAPI

/// Members' word that they are somewhere. It is taken whether or not they are sharing.
package struct CheckIns: Sendable {
    static let migration = Migration(
        "check-ins",
        [
            // A member makes one at a time, so a resend changes nothing. `terms` are what a search finds.
            """
            CREATE TABLE check_ins (
                id \(SQL.serialKey), member_id BIGINT NOT NULL REFERENCES members ON DELETE CASCADE, time BIGINT NOT NULL,
                received_at BIGINT NOT NULL, latitude DOUBLE PRECISION, longitude DOUBLE PRECISION,
                accuracy DOUBLE PRECISION, address TEXT, note TEXT, terms TEXT NOT NULL, UNIQUE (member_id, time))
            """,
            "CREATE INDEX check_ins_by_age ON check_ins (received_at)",
        ])

    let tracking: Tracking

    package init(_ tracking: Tracking) {
        self.tracking = tracking
    }

    @discardableResult
    package func checkIn(_ request: NewSignal, as member: Member, in language: Language? = nil) async throws -> CheckIn
    {
        try await tracking.database.write { transaction in
            let fix = try fix(of: request, for: member, in: transaction)
            let note = request.note.map(\.trimmed).flatMap { $0.isEmpty ? nil : $0 }
            if let note { try Mistake.checkLine(note, limit: NewSignal.noteLimit, field: "note") }
            let report = Report(fix, signal: .checkIn, note: note)
            _ = try Positions(tracking).store([report], of: member.id, from: .browser, in: transaction)
            let made = try transaction.checkIns(
                where: "member_id = \(member.id) AND time = \(fix.time)", in: language ?? member.language)
            guard let first = made.first else { throw Failure("the check-in was not stored") }
            return first
        }
    }

    /// The position that was given, or else the middle of the place that was named.
    func fix(of request: NewSignal, for member: Member, in transaction: Transaction) throws -> Fix {
        let (now, time) = (tracking.now, request.time ?? tracking.now)
        guard time <= now + .minutes(1), time >= now - .days(365) else { throw Mistake(Say.badTime, field: "time") }
        if let id = request.place {
            guard let place = try transaction.places(where: "id = \(id) AND network_id = \(member.networkID)").first
            else { throw Mistake(Say.noPlace, field: "place") }
            return Fix(time: time, latitude: place.latitude, longitude: place.longitude, accuracy: place.radius)
        }
        guard let latitude = request.latitude, let longitude = request.longitude else {
            throw Mistake(Say.noPosition, field: request.latitude == nil ? "latitude" : "longitude")
        }
        try Mistake.checkPosition(latitude: latitude, longitude: longitude)
        return Fix(time: time, latitude: latitude, longitude: longitude, accuracy: request.accuracy).plausible
    }

    /// Stores one from any source, and tells the administrators. The member must be locked.
    func receive(_ signal: Signal, from member: Member, in transaction: Transaction) throws {
        let whereabouts = try Whereabouts(of: signal, from: member, tracking, in: transaction)
        let terms = "\(whereabouts?.address.terms ?? "") \(signal.note?.folded ?? "")"
        let values = try Whereabouts.values(whereabouts)
        let ids: [Int] = try transaction.values(
            """
            INSERT INTO check_ins (member_id, time, received_at, latitude, longitude, accuracy, address, note, terms)
            VALUES (\(member.id), \(signal.time), \(tracking.now), \(values), \(signal.note), \(terms))
            ON CONFLICT DO NOTHING RETURNING id
            """)
        guard let id = ids.first else { return }
        if !tracking.isLate(signal.time) {
            let message = PushMessage(
                title: Say.checkedIn(member.name), text: tracking.pushText(at: signal.time), link: Places.checkIns.path,
                topic: "check-in \(member.id)", lasting: .minutes(60))
            try tracking.notifyAdministrators(of: member, message, in: transaction)
        }
        try LiveMap(tracking).announce("check-in", id: id, about: member, in: transaction)
    }

    /// The newest first, and one more than the page holds. The look is recorded.
    func find(_ listing: Listing, in scope: Scope, language: Language) async throws -> [CheckIn] {
        let found = try await tracking.database.read {
            try $0.checkIns(
                of: scope.condition, where: SQL.words(holding: listing.search),
                "LIMIT \(listing.size + 1) OFFSET \(listing.offset)", in: language)
        }
        try await History(tracking).recordLooks(
            Say.look, by: scope.viewer, at: found.prefix(listing.size).map(\.member))
        return found
    }
}

extension Transaction {
    fileprivate func checkIns(of members: SQL = "TRUE", where condition: SQL, _ tail: SQL = "", in language: Language)
        throws -> [CheckIn]
    {
        try rows(
            """
            SELECT * FROM (
                SELECT check_ins.*, members.name, members.words || ' ' || terms AS words
                FROM check_ins JOIN members ON members.id = member_id WHERE \(members)
            ) AS found WHERE \(condition) ORDER BY time DESC, id DESC \(tail)
            """
        ).map { row in
            try CheckIn(
                id: row.get("id"), member: row.get("member_id"), name: row.get("name"), time: row.get("time"),
                spot: Whereabouts(row)?.spot(in: language), note: row.get("note"))
        }
    }
}

private enum Say {
    static let look = Phrase(
        en: "Looked at check-ins", es: "Consultó los avisos de llegada", pt: "Consultou os avisos de chegada")
    static let badTime = Phrase(
        en: "The time must be in the past year. Check the device's clock, or leave the time out.",
        es: "La hora debe ser del último año. Revisa el reloj del dispositivo u omite la hora.",
        pt: "A hora deve ser do último ano. Confira o relógio do dispositivo ou omita a hora.")
    static let noPlace = Phrase(
        en: "Your network has no such place. Choose another.", es: "Tu red no tiene ese lugar. Elige otro.",
        pt: "Sua rede não tem esse lugar. Escolha outro.")
    static let noPosition = Phrase(
        en: "Give a latitude and a longitude, or choose a place.",
        es: "Indica una latitud y una longitud, o elige un lugar.",
        pt: "Informe uma latitude e uma longitude, ou escolha um lugar.")

    static func checkedIn(_ name: String) -> Phrase {
        Phrase(en: "\(name) checked in", es: "\(name) avisó de su llegada", pt: "\(name) avisou que chegou")
    }
}
