import CercaAccounts
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages

/// The form that adds or changes a room.
enum RoomForm {
    static func form(_ action: String, for room: Room?) -> HTML {
        let rules = [("screen", RoomWords.needsScreen), ("refuse", RoomWords.turnsAway)]
        let checked = [room?.needsScreenCode == true ? "screen" : "", room?.turnsAway == true ? "refuse" : ""]
        let capacity = Field("capacity", RoomWords.capacity, isOptional: true)
        let limit = Field("stayMinutes", RoomWords.limit, hint: RoomWords.limitHint, isOptional: true)
        return .form(
            action, submit: Words.save, Field("name", Words.name).text(room?.name ?? ""),
            Field("code", RoomWords.code, hint: RoomWords.codeHint).text(room?.code ?? ""),
            Field("building", RoomWords.building).text(room?.building ?? ""), number(room?.capacity, in: capacity),
            Field("opens", RoomWords.opens, hint: RoomWords.hoursHint, isOptional: true).text(
                room?.opens ?? "", kind: .time),
            Field("closes", RoomWords.closes, isOptional: true).text(room?.closes ?? "", kind: .time),
            number(room?.stayMinutes, in: limit),
            Field("rules", RoomWords.rules).checkboxes(rules, checked: Set(checked)))
    }

    static func details(in form: Form) throws -> RoomDetails {
        try RoomDetails(
            code: form.text("code"), name: form.text("name"), building: form.text("building"),
            capacity: form.wholeNumber("capacity", in: Rooms.capacities), opens: form.optionalText("opens"),
            closes: form.optionalText("closes"), stayMinutes: form.wholeNumber("stayMinutes", in: Rooms.stayMinutes),
            needsScreenCode: form.all("rules").contains("screen"), turnsAway: form.all("rules").contains("refuse"))
    }

    private static func number(_ value: Int?, in field: Field) -> HTML {
        field.text(value.map(String.init) ?? "", kind: .number, attributes: #" min="0""#)
    }
}
