import CercaText

/// Reads the days of the week in English, Spanish and Portuguese. Monday is 1.
enum Weekdays {
    enum Reading {
        case days(Set<Int>)
        case unknown
        /// `Mon-Wed` is two days to some registrars, and three to others.
        case listOrRange
        /// Monday is 1 in most places, and 2 in Brazil.
        case numbered
    }

    private static let names: [String: Int] = {
        let days = [
            "monday lunes segunda mo lu 2a", "tuesday tues martes terca tu ma 3a",
            "wednesday weds miercoles mier quarta we mi 4a", "thursday thur thurs jueves quinta th ju 5a",
            "friday viernes sexta fr vi 6a", "saturday sabado sa", "sunday domingo su do",
        ]
        let pairs = days.enumerated().flatMap { index, words in
            words.split(separator: " ").flatMap { [String($0), "\($0)s", String($0.prefix(3))] }.map { ($0, index + 1) }
        }
        return Dictionary(pairs) { first, _ in first }
    }()
    private static let fillers: Set = ["feira", "feiras", "and", "y", "e", "de", "from"]
    private static let rangeWords: Set = ["to", "through", "a", "al", "ate"]
    /// As in `MWF` and `LXV`.
    private static let initials = [
        ["m": 1, "mo": 1, "t": 2, "tu": 2, "w": 3, "we": 3, "th": 4, "r": 4, "f": 5, "fr": 5, "sa": 6, "su": 7],
        ["l": 1, "lu": 1, "m": 2, "ma": 2, "x": 3, "mi": 3, "j": 4, "ju": 4, "v": 5, "vi": 5, "sa": 6, "d": 7],
    ]

    static func read(_ text: String, monday: Int?) -> Reading {
        let plain = text.folded.replacing("-feira", with: " feira")
        let words = plain.split { !$0.isLetter && !$0.isNumber }.map(String.init).filter { !fillers.contains($0) }
        let parts = words.filter { !rangeWords.contains($0) }
        guard (1...14).contains(parts.count), plain.utf8.count <= 200 else { return .unknown }
        var days = parts.compactMap { names[$0] }
        let numbers = parts.compactMap { Int($0) }.filter { (0...8).contains($0) }
        if numbers.count == parts.count {
            guard let monday else { return .numbered }
            days = numbers.map { ($0 - monday + 7) % 7 + 1 }
        } else if days.count < parts.count {
            let readings = Set(initials.compactMap { spell(parts.joined(), in: $0) })
            guard readings.count == 1, let only = readings.first else { return .unknown }
            days = only
        }
        let hasDash = plain.contains { "-–—".contains($0) }
        guard days.count == 2 else {
            let mixesRangeAndList = hasDash && plain.contains { ",;/".contains($0) }
            return parts.count < words.count || mixesRangeAndList ? .unknown : .days(Set(days))
        }
        let span = (days[1] - days[0] + 7) % 7
        let range = Set((0...span).map { (days[0] - 1 + $0) % 7 + 1 })
        if parts.count < words.count { return .days(range) }
        guard hasDash, span > 1 else { return .days(Set(days)) }
        return days[0] == 1 && days[1] >= 5 ? .days(range) : .listOrRange
    }

    /// Initials must come in the week's order, which keeps other words from passing for them.
    private static func spell(_ text: String, in alphabet: [String: Int]) -> [Int]? {
        var (rest, days) = (text[...], [Int]())
        while !rest.isEmpty {
            let length = alphabet[String(rest.prefix(2))] == nil ? 1 : 2
            guard let day = alphabet[String(rest.prefix(length))], day > days.last ?? 0 else { return nil }
            days.append(day)
            rest = rest.dropFirst(length)
        }
        return days
    }
}
