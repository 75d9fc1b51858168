import CercaBase
import Glibc

/// An invented case file of any length, written a piece at a time.
struct CaseFile {
    enum Layout: String, CaseIterable, Encodable {
        /// A row per person, in the 40 columns of Mexico's later open data.
        case records
        /// `area,date,cases`.
        case counts
    }

    private static let header = """
        FECHA_ACTUALIZACION ID_REGISTRO ORIGEN SECTOR ENTIDAD_UM SEXO ENTIDAD_NAC ENTIDAD_RES MUNICIPIO_RES \
        TIPO_PACIENTE FECHA_INGRESO FECHA_SINTOMAS FECHA_DEF INTUBADO NEUMONIA EDAD NACIONALIDAD EMBARAZO \
        HABLA_LENGUA_INDIG INDIGENA DIABETES EPOC ASMA INMUSUPR HIPERTENSION OTRA_COM CARDIOVASCULAR OBESIDAD \
        RENAL_CRONICA TABAQUISMO OTRO_CASO TOMA_MUESTRA_LAB RESULTADO_LAB TOMA_MUESTRA_ANTIGENO RESULTADO_ANTIGENO \
        CLASIFICACION_FINAL MIGRANTE PAIS_NACIONALIDAD PAIS_ORIGEN UCI
        """
    private static let areas = (1...32).flatMap { state in (1...77).map { (state.padded(to: 2), $0.padded(to: 3)) } }
    static let rowLimit = 9_000_000

    /// What an import has to find in it.
    private(set) var confirmed = 0
    private let random = RandomSource(seed: 1)
    private let days = (0..<3700).map { UTCDay(number: 14_610 + $0).description }

    init(_ layout: Layout, rows: Int, at path: String) throws {
        guard let file = fopen(path, "w") else { throw Failure("cannot write \(path)", errno: errno) }
        let names = Self.header.split(separator: " ").map { "\"\($0)\"" }.joined(separator: ",")
        var isWritten = fputs(layout == .records ? names + "\r\n" : "area,date,cases\n", file) >= 0
        for index in 0..<rows where isWritten {
            let line = layout == .records ? record(index) : count(index)
            isWritten = fwrite(line, 1, line.count, file) == line.count
        }
        guard fclose(file) == 0, isWritten else { throw Failure("cannot write \(path)", errno: errno) }
    }

    /// People come in no order, over a year. One row in 2,000 has a Latin-1 letter beside a UTF-8 one, as real ones do.
    private mutating func record(_ index: Int) -> [UInt8] {
        let (state, municipality) = Self.areas[random.integer(in: 0...Self.areas.count - 1)]
        let day = random.integer(in: 5...369)
        let result = [1, 3, 3, 3, 6, 7, 7, 7, 7, 7][random.integer(in: 0...9)]
        if result <= 3 { confirmed += 1 }
        let death = index % 41 == 0 ? days[day + 9] : "9999-99-99"
        let (first, second) = (["1", "2", "97"][index % 3], ["2", "2", "98", "1", "2"][random.integer(in: 0...4)])
        let line = """
            "2022-07-14","\(String(0x100000 + index, radix: 16))",2,\(index % 13),"\(state)",\(index % 2 + 1),\
            "\(state)","\(state)","\(municipality)",1,"\(days[day])","\(days[day - 3])","\(death)",\(first),2,\
            \(random.integer(in: 0...99)),1,\(second),2,2,2,2,2,2,\(second),2,2,2,2,2,1,\(first),97,1,2,\(result),99,\
            "México",
            """
        let origin = index % 2000 == 1999 ? Array("\"Per".utf8) + [0xFA, 0x22] : Array("\"97\"".utf8)
        return Array(line.utf8) + origin + Array(",97\r\n".utf8)
    }

    private mutating func count(_ index: Int) -> [UInt8] {
        let (state, municipality) = Self.areas[index % Self.areas.count]
        let count = random.integer(in: 0...30)
        confirmed += count
        return Array("\(state)\(municipality),\(days[index / Self.areas.count]),\(count)\n".utf8)
    }
}
