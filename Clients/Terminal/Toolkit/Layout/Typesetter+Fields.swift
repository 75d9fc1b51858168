import CercaBase
import CercaText

extension Typesetter {
    private typealias Entry = (line: Line, caret: Int?)

    func field(_ field: Field) -> Passage {
        let isFocused = field.id == focus
        let room = width - 4
        let caret = isFocused ? caret : nil
        let entry: Entry =
            switch field.kind {
            case .text(let text, _): scrolled(text, caret: caret, room: room)
            case .digits(let text, let count, let group, _):
                slots(text, count: count, group: group, caret: caret, room: room)
            case .options(let options, let chosen, _): (picker(options, chosen: chosen, room: room), nil)
            }
        let title = Line(" \(field.label[language]) ", isFocused ? .key : .plain.bold)
        let box = [entry.line].boxed(
            title: title, width: width, border: isFocused ? .ink(.calm) : .muted, isHeavy: isFocused)
        var passage = Passage(box, target: field.id)
        if isFocused, let x = entry.caret { passage.cursor = Point(x: x + 2, y: 1) }
        passage.append(Passage(paragraph(field.hint, .muted, inset: 2).map { Line("  ") + $0 }))
        return passage
    }

    private func scrolled(_ text: String, caret: Int?, room: Int) -> Entry {
        let x = Line(text.prefix(caret ?? text.count)).width
        let hidden = max(x - room + 1, 0)
        return (Line(text).slice(from: hidden, width: room), x - hidden)
    }

    private func slots(_ text: String, count: Int, group: Int, caret: Int?, room: Int) -> Entry {
        let digits = Array(text)
        let isRoomy = room > count * 3
        var (line, starts) = (Line(), [Int]())
        for place in 0..<count {
            if place > 0 { line += Line(repeating: " ", (place % group == 0 ? 1 : 0) * (isRoomy ? 2 : 1)) }
            starts.append(line.width)
            line += place < digits.count ? Line(String(digits[place]), .plain.bold) : Line("_", .muted)
            if isRoomy { line += Line(" ") }
        }
        return (line, starts.dropFirst(caret ?? digits.count).first ?? line.width)
    }

    private func picker(_ options: [Phrase], chosen: Int, room: Int) -> Line {
        let label = options.dropFirst(max(chosen, 0)).first.map { line($0) } ?? Line()
        return Line("◂ ", chosen > 0 ? .key : .muted) + label.fitted(to: room - 4)
            + Line(" ▸", chosen < options.count - 1 ? .key : .muted)
    }
}
