import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

/// A profile as a form. A text in three languages is written with `|` between them.
enum ProfileForm {
    typealias Entry<Value> = (name: String, label: Phrase, value: WritableKeyPath<DiseaseRules, Value>)

    static var numbers: [Entry<Int>] {
        [
            ("minutes", ProfileWords.minutes, \.contact.minutes),
            ("lingerMinutes", ProfileWords.linger, \.contact.lingerMinutes),
            ("infectiousDaysBefore", ProfileWords.before, \.infectiousDaysBefore),
            ("infectiousDaysAfter", ProfileWords.after, \.infectiousDaysAfter),
            ("isolationDays", ProfileWords.isolation, \.isolationDays),
            ("quarantineDays", ProfileWords.quarantine, \.quarantineDays),
            ("reinfectionDays", ProfileWords.reinfection, \.reinfectionDays),
        ]
    }

    static var switches: [Entry<Bool>] {
        [
            ("rooms", ProfileWords.rooms, \.contact.countsRooms),
            ("classes", ProfileWords.classes, \.contact.countsClasses),
            ("housemates", ProfileWords.housemates, \.contact.countsHousemates),
            ("endsAtIsolation", ProfileWords.endsAtIsolation, \.endsAtIsolation),
        ]
    }

    static func spelled(_ metres: Double) -> String { Int(exactly: metres).map(String.init) ?? String(metres) }

    static func fields(_ old: DiseaseRules?) -> HTML {
        let words = ProfileWords.self
        let counts: [HTML] = numbers.map { entry in
            Field(entry.name, entry.label).text(old.map { String($0[keyPath: entry.value]) } ?? "", kind: .number)
        }
        let ticked = switches.filter { old?[keyPath: $0.value] ?? ($0.name != "endsAtIsolation") }.map(\.name)
        let about: [HTML] = [
            Field("name", Words.name).text(old?.name ?? ""),
            Field("disease", words.disease, hint: words.diseaseHint).text(old?.disease ?? ""),
            Field("source", words.source, hint: words.languages).area(written(old?.source), rows: 4),
            Field("sourceDate", words.sourceDate, isOptional: true).text(
                old?.sourceDate?.description ?? "", kind: .date),
        ]
        let contact: [HTML] = [
            Field("metres", words.metres)
                .text(old.map { spelled($0.contact.metres) } ?? "", kind: .number, attributes: #" step="any""#),
            Field("counting", words.counting).select(
                ContactRule.Counting.allCases.map { ($0.rawValue, words.title($0)) },
                selected: old?.contact.counting.rawValue),
            "\(counts)",
            Field("switches", words.whatCounts).checkboxes(switches.map { ($0.name, $0.label) }, checked: Set(ticked)),
        ]
        let symptoms = (old?.symptoms ?? []).map { written($0) }.joined(separator: "\n")
        let texts: [HTML] = [
            #"<p class="muted">\#(words.languages)</p>"#,
            Field("symptoms", RecordWords.symptoms, hint: words.oneALine).area(symptoms, rows: 6),
            Field("isolationAdvice", words.isolationAdvice).area(written(old?.isolationAdvice), rows: 4),
            Field("quarantineAdvice", words.quarantineAdvice).area(written(old?.quarantineAdvice), rows: 4),
        ]
        return
            "\(HTML.card(nil, "\(about)"))\(HTML.card(words.rules, "\(contact)"))\(HTML.card(words.texts, "\(texts)"))"
    }

    static func read(_ form: Form) throws -> DiseaseRules {
        guard let metres = Double(try form.text("metres").replacing(",", with: ".")) else {
            throw DiseaseRules.badDistance
        }
        func text(_ name: String) throws -> Phrase { try phrase(form.text(name, limit: 3100), field: name) }
        let lines = try form.text("symptoms", limit: 7500, isMultiline: true).split(separator: "\n").map(\.trimmed)
        var rules = try DiseaseRules(
            name: form.text("name", limit: 80), disease: form.text("disease", limit: 80), source: text("source"),
            sourceDate: form.dayIfGiven("sourceDate"), infectiousDaysBefore: 0, infectiousDaysAfter: 0,
            endsAtIsolation: false,
            contact: ContactRule(
                metres: metres, minutes: 0, counting: form.choice("counting", of: ContactRule.Counting.self)),
            isolationDays: 0, quarantineDays: 0, reinfectionDays: 0,
            symptoms: lines.filter { !$0.isEmpty }.map { try phrase($0, field: "symptoms") },
            isolationAdvice: text("isolationAdvice"), quarantineAdvice: text("quarantineAdvice"))
        // What is no number is refused later, with its field's range.
        for entry in numbers { rules[keyPath: entry.value] = Int(try form.text(entry.name)) ?? -1 }
        for entry in switches { rules[keyPath: entry.value] = form.all("switches").contains(entry.name) }
        return rules
    }

    private static func written(_ phrase: Phrase?) -> String {
        let texts = Language.allCases.map { phrase?[$0] ?? "" }
        return Set(texts).count == 1 ? texts[0] : texts.joined(separator: " | ")
    }

    private static func phrase(_ text: String, field: String) throws(Mistake) -> Phrase {
        let parts = text.split(separator: "|", omittingEmptySubsequences: false).map(\.trimmed)
        switch parts.count {
        case 1: return Phrase(verbatim: parts[0])
        case 3: return Phrase(en: parts[0], es: parts[1], pt: parts[2])
        default: throw Mistake(ProfileWords.languages, field: field)
        }
    }
}
