import CercaBase
import CercaStorage
import CercaTables
import CercaText

/// Rooms, with their buildings, sizes and hours.
struct RoomRows: ImportRows {
    /// What is nil is left as it is, and 0 unsets a capacity or a limit.
    private struct Entry: Equatable {
        var name: String?
        var building: String?
        var capacity: Int?
        var opens: Int?
        var closes: Int?
        var stayMinutes: Int?

        func updated(with given: Entry) -> Entry {
            func set(_ number: Int?) -> Int? { number == 0 ? nil : number }
            var new = Entry(
                name: given.name ?? name, building: given.building ?? building,
                capacity: set(given.capacity ?? capacity),
                opens: given.opens ?? opens, closes: given.closes ?? closes,
                stayMinutes: set(given.stayMinutes ?? stayMinutes))
            if new.opens == new.closes { (new.opens, new.closes) = (nil, nil) }
            return new
        }
    }

    private static let code = Column(Headers.list("code, código, clave") + Headers.roomCode + ["id"], isRequired: true)
    private static let name = Column(
        anyOf:
            "name, nombre, nome, room name, nome da sala, description, descripción, descrição, room, sala, salón, aula")
    private static let building = Column(anyOf: "building, edificio, prédio, bloco, bloque, pabellón, pavilhão, block")
    private static let capacity = Column(
        anyOf: "capacity, capacidad, capacidade, aforo, cupo, lotação, seats, lugares, assentos, vagas")
    private static let opens = Column(
        anyOf: """
            opens, open, opening time, abre, apertura, abertura, hora de apertura, hora de abertura, hours, opening hours, \
            horario, funcionamento, horário de funcionamento
            """)
    private static let closes = Column(
        anyOf: "closes, close, closing time, cierra, cierre, fecha, fechamento, hora de cierre, hora de fechamento")
    private static let stayMinutes = Column(
        anyOf: """
            stay minutes, stay limit, max stay, max minutes, estancia máxima, permanência máxima, límite de estancia, \
            limite de permanência, tiempo máximo, tempo máximo, minutes, minutos
            """)

    static let columns = [code, name, building, capacity, opens, closes, stayMinutes]
    static let limit = ImportLimits.roomRows

    private var rows: [(line: Int, code: String, entry: Entry)] = []
    private var places: [String: Int] = [:]

    init(_: ImportRequest) {}

    mutating func add(_ row: CercaTables.Row) throws {
        let code = try row.code(Self.code, limit: ImportLimits.roomCode)
        guard !row.isRemark || code.split(separator: " ").count <= 3 && !code.contains(":") else {
            throw row.failure("the row has one value, and looks like a note; remove it, or add a name")
        }
        let hours = try Self.hours(in: row)
        let entry = try Entry(
            name: row.optionalLine(Self.name), building: row.optionalCode(Self.building),
            capacity: Self.number(Self.capacity, upTo: 100_000, in: row), opens: hours?.start.minuteOfDay,
            closes: hours?.end.minuteOfDay, stayMinutes: Self.number(Self.stayMinutes, upTo: 1440, in: row))
        if let place = places[code.folded], rows[place].entry != entry {
            throw row.failure(in: Self.code, "is on line \(rows[place].line) with other details; correct either")
        }
        places[code.folded] = rows.count
        rows.append((row.line, code, entry))
    }

    func write(_ work: ImportWork) throws {
        var held: [String: Entry] = [:]
        for row in try work.transaction.rows("SELECT * FROM rooms") {
            held[try row.get("code_key")] = try Entry(
                name: row.get("name"), building: row.get("building"), capacity: row.get("capacity"),
                opens: row.get("opens"), closes: row.get("closes"), stayMinutes: row.get("stay_minutes"))
        }
        for (_, code, given) in rows {
            let old = held[code.folded]
            let new = (old ?? Entry(name: code, building: "")).updated(with: given)
            work.count(isNew: new != old)
            guard new != old else { continue }
            if old == nil { work.changes.roomsAdded += 1 } else { work.changes.roomsChanged += 1 }
            held[code.folded] = new
            try work.transaction.execute(
                """
                INSERT INTO rooms (code, code_key, name, building, capacity, opens, closes, stay_minutes)
                VALUES (\(code), \(code.folded), \(new.name), \(new.building), \(new.capacity), \(new.opens),
                    \(new.closes), \(new.stayMinutes))
                ON CONFLICT (code_key) DO UPDATE SET name = excluded.name, building = excluded.building,
                    capacity = excluded.capacity, opens = excluded.opens, closes = excluded.closes,
                    stay_minutes = excluded.stay_minutes
                """)
        }
    }

    private static func hours(in row: CercaTables.Row) throws -> (start: Duration, end: Duration)? {
        if let both = try row.hours(opens) { return both }
        guard try row.optionalLine(opens) != nil || row.optionalLine(closes) != nil else { return nil }
        let start = try row.require(row.optionalTimeOfDay(opens), in: opens)
        // `24h` alone is always open.
        return (start, try row.require(row.optionalTimeOfDay(closes) ?? (start == .days(1) ? start : nil), in: closes))
    }

    private static func number(_ column: Column, upTo limit: Int, in row: CercaTables.Row) throws -> Int? {
        guard try row.optionalLine(column) != nil, let number = try row.optionalCount(column) else { return nil }
        guard (0...limit).contains(number) else { throw row.failure(in: column, "must be from 0 to \(limit.grouped)") }
        return number
    }
}

extension Duration {
    /// Of a time since midnight, as the tables hold it.
    var minuteOfDay: Int { Int(wholeSeconds / 60 % 1440) }
}
