import CercaBase
import CercaText

/// The line front end without its streams: what to say next, and what an answer means.
@MainActor
struct Dialogue {
    private let source: any ScreenSource
    private var heard: Set<Transcript.Sentence> = []
    private var choices: [String] = []
    private var screenID: String?
    private var noticeSerial: Int?
    private var activity: Phrase?
    /// The field that is being asked for. Past the last, it is the choices.
    private var fieldIndex = 0
    private var introduced: Int?
    private var replies: [Phrase] = []

    init(_ source: any ScreenSource) {
        self.source = source
    }

    /// A new screen in full, and otherwise only what has changed.
    mutating func news() -> [String] {
        let (screen, language) = (source.screen, source.language)
        let transcript = Transcript(screen, in: language)
        var lines = replies.map { $0[language] }
        replies = []
        if screen.id != screenID, !screen.blocks.isEmpty {
            (screenID, fieldIndex, introduced, choices) = (screen.id, 0, nil, [])
            lines += ["", "Cerca: \(screen.title[language])"] + transcript.sentences.map(\.text)
        } else {
            lines += transcript.sentences.filter { $0.isNews && !heard.contains($0) }.map(\.text)
        }
        heard = Set(transcript.sentences)

        if let notice = screen.notice, notice.serial != noticeSerial {
            lines += Transcript.words(of: notice.note, in: language)
            (fieldIndex, introduced) = (0, nil)
        }
        if let text = screen.activity, text != activity { lines.append(text[language]) }
        (noticeSerial, activity) = (screen.notice?.serial, screen.activity)

        if let field = field(of: screen) {
            if introduced != fieldIndex { lines += introduction(of: field, in: language) }
            (introduced, choices) = (fieldIndex, [])
        } else if transcript.choices != choices, !screen.blocks.isEmpty {
            choices = transcript.choices
            lines += choices
        }
        return lines
    }

    var prompt: String {
        guard let field = field(of: source.screen) else { return PlainWords.prompt[source.language] + ": " }
        let answer =
            switch field.kind {
            case .text(let text, _), .digits(let text, _, _, _): text
            case .options(_, let chosen, _): String(chosen + 1)
            }
        return field.label[source.language] + (answer.isEmpty ? ": " : " [\(answer)]: ")
    }

    mutating func hear(_ line: String) {
        let screen = source.screen
        if line == "0", let back = screen.back { return back() }
        if let field = field(of: screen), !["q", "?", "l", "r"].contains(line) {
            answer(field, with: line)
            guard field.id == screen.composer?.id, !line.isEmpty else { return }
            fieldIndex -= 1
            screen.primary?.run()
            return
        }
        switch line.lowercased() {
        case "q": source.end()
        case "?": replies = [PlainWords.help]
        case "r": screenID = nil
        case "l":
            source.switchLanguage()
            screenID = nil
        case "e" where !screen.fields.isEmpty: (fieldIndex, introduced) = (0, nil)
        case "": if let primary = screen.primary { primary.run() } else { choices = [] }
        case let key:
            if key.count == 1, let action = key.first.flatMap(screen.action(for:)) { return action.run() }
            (replies, choices) = ([PlainWords.notAChoice], [])
        }
    }

    private func field(of screen: Screen) -> Field? { screen.fields.dropFirst(fieldIndex).first }

    private func introduction(of field: Field, in language: Language) -> [String] {
        let lines = ["\(field.label[language]). \(field.hint[language])"]
        guard case .options(let options, _, _) = field.kind else { return lines }
        return lines + options.enumerated().map { "\($0 + 1): \($1[language])" }
    }

    private mutating func answer(_ field: Field, with line: String) {
        switch field.kind {
        case _ where line.isEmpty: break
        case .text(_, let set): set(line)
        case .digits(_, let count, _, let set): set(Field.number(of: count, in: line) ?? line.filter(\.isASCIIDigit))
        case .options(let options, _, let set):
            guard let number = Int(line), number >= 1, number <= options.count else {
                replies = [PlainWords.notAChoice]
                return
            }
            set(number - 1)
        }
        fieldIndex += 1
    }
}
