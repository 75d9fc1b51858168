import CercaTables
import ExposureKit

/// A table of what a radio heard.
enum SightingsTable {
    private static let rowLimit = 5_000_000

    private static let time = Column(
        "time", aliases: ["timestamp", "datetime", "date time", "hora", "fecha y hora", "data e hora", "horario"])
    private static let payload = Column(
        "payload", aliases: ["ephid", "identifier", "identificador", "service data", "carga"], isSensitive: true)
    private static let rssi = Column("rssi", aliases: ["rssi dbm", "signal", "señal", "sinal"])
    private static let power = Column(
        "tx_power", aliases: ["tx", "tx power dbm", "tx power level", "transmit power", "potencia"], isRequired: false)

    static let columns = [time, payload, rssi, power]

    static func sightings(in table: TableReader) throws -> [Sighting] {
        var sightings: [Sighting] = []
        while let row = try table.next() {
            guard sightings.count < rowLimit else { throw row.failure("the limit is \(rowLimit.grouped) sightings") }
            let bytes = try row.hexBytes(payload)
            guard bytes.count == 16 || bytes.count == 20 else {
                throw row.failure(in: payload, "has \(bytes.count.counting("byte")), not 16 or 20")
            }
            let transmitPower = try row.optionalInteger(power).map { try decibels($0, in: power, of: row) }
            sightings.append(
                try Sighting(
                    time: row.instant(time), payload: bytes, rssi: decibels(row.integer(rssi), in: rssi, of: row),
                    transmitPower: transmitPower))
        }
        return sightings
    }

    private static func decibels(_ value: Int, in column: Column, of row: Row) throws -> Int8 {
        guard let decibels = Int8(exactly: value) else { throw row.failure(in: column, "is not from -128 to 127 dBm") }
        return decibels
    }
}
