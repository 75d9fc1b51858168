/// The languages that people read Cerca in. Portuguese is Brazil's.
package enum Language: String, CaseIterable, Codable, Sendable {
    case english = "en"
    case spanish = "es"
    case portuguese = "pt"

    /// For whoever asks for none of the three.
    package static let fallback = Language.spanish

    /// What its own speakers call it.
    package var ownName: String { Phrase(en: "English", es: "Español", pt: "Português")[self] }

    /// Reads a tag or a locale's name, such as `pt-BR` or `es_MX.UTF-8`.
    package init?(tag: some StringProtocol) {
        self.init(rawValue: tag.drop(while: \.isWhitespace).prefix(while: \.isLetter).lowercased())
    }

    /// The terminal's language, by gettext's order of variables.
    package init?(environment: [String: String]) {
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].compactMap { environment[$0] }.first { !$0.isEmpty }
        let wishes = (environment["LANGUAGE"] ?? "").split(separator: ":") + [(locale ?? "")[...]]
        guard let language = wishes.compactMap(Language.init(tag:)).first else { return nil }
        self = language
    }

    /// The best liked of the three in an `Accept-Language` header.
    package init?(accepting header: String) {
        let wishes = header.split(separator: ",").compactMap { entry -> (language: Language, weight: Double)? in
            let weight = entry.split(separator: "=").dropFirst().first.flatMap { Double($0.filter { $0 != " " }) } ?? 1
            return weight > 0 ? Language(tag: entry).map { ($0, weight) } : nil
        }
        guard let best = wishes.max(by: { $0.weight < $1.weight }) else { return nil }
        self = best.language
    }
}
