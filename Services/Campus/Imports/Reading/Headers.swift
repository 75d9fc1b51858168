import CercaTables

/// The headers that several kinds of file share. Of several that a file has, the earliest here is read.
enum Headers {
    static let enrolment = list(
        """
        enrolment, enrollment, enrolment number, enrollment number, matrícula, número de matrícula, nº matrícula, \
        nº de matrícula, no. de matrícula, student id, student number, número de cuenta, no. de cuenta, \
        número de control, no. de control, boleta, legajo, ra, registro acadêmico, staff id, employee id, \
        employee number, número de empleado, siape, person id, id pessoa, id persona, user id
        """)
    static let login = list("cas id, cas, login, username, user name, usuario, netid, idufsc, user")
    static let mail = list(
        """
        mail, email, mail address, email address, email institucional, correo institucional, correo, \
        correo electrónico, correio eletrônico, endereço de email
        """)
    static let roomCode = list(
        """
        room code, room id, código da sala, código de sala, código del aula, clave del salón, room, sala, salón, aula, \
        classroom, espaço físico, espacio, local, location, lugar, place
        """)
    static let date = list("date, fecha, data, day, día")
    static let start = list(
        """
        start, starts, start time, started at, begin, begins, inicio, hora inicio, hora de inicio, hora inicial, \
        horário de início, horário início, entrada, hora entrada, hora de entrada, check in, time in, arrival
        """)
    static let end = list(
        """
        end, ends, end time, ended at, fin, fim, hora fin, hora de fin, hora fim, hora final, término, hora término, \
        hora de término, horário de término, horário fim, salida, saída, hora salida, hora de salida, hora saída, \
        hora de saída, check out, time out, departure
        """)

    static func list(_ text: String) -> [String] { text.split(separator: ", ").map(String.init) }
}

extension Column {
    /// The first header is the column's own name.
    convenience init(_ headers: [String], isRequired: Bool = false, isSensitive: Bool = false) {
        self.init(
            headers.first ?? "", orElse: Array(headers.dropFirst()), isRequired: isRequired, isSensitive: isSensitive)
    }

    convenience init(anyOf headers: String, isRequired: Bool = false, isSensitive: Bool = false) {
        self.init(Headers.list(headers), isRequired: isRequired, isSensitive: isSensitive)
    }
}
