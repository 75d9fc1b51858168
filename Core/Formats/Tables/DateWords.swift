/// The words in English, Spanish and Portuguese dates, in lower case and without accents.
enum DateWords {
    /// Each month's number by its names and their abbreviations.
    static let months: [String: Int] = {
        let names = [
            "january enero janeiro", "february febrero fevereiro", "march marzo marco", "april abril",
            "may mayo maio", "june junio junho", "july julio julho", "august agosto",
            "september sept septiembre setiembre setembro", "october octubre outubro",
            "november noviembre novembro", "december diciembre dezembro",
        ]
        let pairs = names.enumerated().flatMap { index, names in abbreviating(names).map { ($0, index + 1) } }
        return Dictionary(pairs) { first, _ in first }
    }()

    /// Weekdays, ordinal endings and linking words, none of which changes the date.
    static let fillers = Set(
        abbreviating(
            """
            monday tuesday wednesday thursday friday saturday sunday tues thur thurs \
            lunes martes miercoles jueves viernes sabado domingo segunda terca quarta quinta sexta feira \
            st nd rd th o of at de del a la las as h hrs
            """))

    private static func abbreviating(_ words: String) -> [String] {
        words.split(separator: " ").flatMap { [String($0), String($0.prefix(3))] }
    }
}
