import CercaBase
import CercaCampusAPI
import CercaPages
import CercaText

/// An officer's text for a notice, in the three languages.
struct NoticeText {
    static let limit = 2000

    /// Words that name nobody by themselves, though they are part of many names.
    private static let particles: Set<String> = ["das", "del", "dos", "las", "los", "van", "von", "der", "the"]

    let phrase: Phrase

    /// `texts` are by language. One that is left out is the standard text.
    init(_ texts: [String: String]) throws {
        var checked: [Language: String] = [:]
        for (key, written) in texts.sorted(by: { $0.key < $1.key }) {
            guard let language = Language(rawValue: key) else { throw Mistake(NoticeWords.badLanguage, field: "text") }
            let lines = written.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
            let text = lines.joined(separator: "\n").trimmed
            guard (1...Self.limit).contains(text.unicodeScalars.count),
                !text.unicodeScalars.contains(where: \.isUnwritable)
            else { throw Mistake(NoticeWords.badLength, field: key) }
            checked[language] = text
        }
        phrase = Phrase { checked[$0] ?? NoticeWords.standard[$0] }
    }

    /// Refuses a text that holds one of these people's names, numbers or addresses, whatever the accents, case and
    /// punctuation. The message gives the place, so that it repeats nothing personal.
    func requireSilence(about cases: [Person]) throws {
        for language in Language.allCases where phrase[language] != NoticeWords.standard[language] {
            let words = Self.words(in: phrase[language])
            let standard = Set(Self.words(in: NoticeWords.standard[language])).union(Self.particles)
            let runs = Set(cases.flatMap { Self.runs(naming: $0, except: standard) })
            let numbers = Set(cases.flatMap(Self.numbers))
            for start in words.indices {
                let rest = words[start...]
                let digits = rest.prefix { $0.allSatisfy(\.isNumber) }.prefix(8).joined()
                let isNamed = (1...8).contains { runs.contains(Array(rest.prefix($0))) }
                guard isNamed || !digits.isEmpty && numbers.contains(where: digits.contains) else { continue }
                throw Mistake(NoticeWords.namesCase(atWord: start + 1), field: language.rawValue)
            }
        }
    }

    /// A surname that the standard text also uses, such as Dias, counts only beside another part of the name.
    private static func runs(naming person: Person, except standard: Set<String>) -> [[String]] {
        let name = words(in: person.name)
        let login = person.email.map { String($0.prefix { $0 != "@" }) }
        let identifiers = [
            person.name, person.enrolment, person.enrolment.map(PersonDetails.key), person.casID, person.email, login,
        ]
        let whole = identifiers.compactMap { $0 }.map { Array(words(in: $0).prefix(8)) }
        let pairs = zip(name, name.dropFirst()).map { [$0, $1] }
        return (whole + pairs + name.filter { $0.count >= 3 }.map { [$0] }).filter { !$0.allSatisfy(standard.contains) }
    }

    /// Long enough not to be a date or a count. A phone number is known by its end, with or without its area.
    private static func numbers(of person: Person) -> [String] {
        let phone = person.phone.map { String($0.filter(\.isNumber).suffix(8)) }
        let enrolment = person.enrolment.map { PersonDetails.key(ofEnrolment: $0.filter(\.isNumber)) }
        return [phone, enrolment].compactMap { $0 }.filter { $0.count >= 5 }
    }

    /// Letters and digits are words apart, even when they touch.
    private static func words(in text: String) -> [String] {
        var words: [String] = []
        var previous: Character = " "
        for character in text.folded {
            defer { previous = character }
            guard character.isLetter || character.isNumber else { continue }
            let continues = character.isNumber ? previous.isNumber : previous.isLetter
            words.append((continues ? words.popLast() ?? "" : "") + String(character))
        }
        return words
    }
}
