extension Line {
    /// Breaks at spaces, and inside a word only when it is longer than a whole line.
    func wrapped(to width: Int) -> [Line] {
        // Two cells, so that a wide character always fits.
        let width = max(width, 2)
        var lines: [Line] = []
        var rest = cells[...]
        while rest.count > width {
            let limit = rest.startIndex + width
            var end = rest[...limit].dropFirst().lastIndex { $0.text == " " } ?? limit
            if rest[end].text.isEmpty { end -= 1 }
            lines.append(Line(cells: rest[..<end]))
            rest = rest[end...].drop { $0.text == " " }
        }
        return rest.isEmpty && !lines.isEmpty ? lines : lines + [Line(cells: rest)]
    }

    /// Wraps after a label, and indents the other lines to match.
    func hanging(from label: Line, width: Int) -> [Line] {
        wrapped(to: width - label.width).enumerated().map { index, line in
            (index == 0 ? label : Line(repeating: " ", label.width)) + line
        }
    }
}

extension [Line] {
    /// Puts a rounded border, and a space on each side, around lines of up to `width - 4` cells.
    func boxed(title: Line, width: Int, border: Style, isHeavy: Bool = false) -> [Line] {
        let parts = (isHeavy ? "┏┓┗┛━┃" : "╭╮╰╯─│").map(String.init)
        let label = title.width == 0 ? title : title.shortened(to: width - 4)
        let top = Line(parts[0] + parts[4], border) + label + Line(repeating: parts[4], width - label.width - 3, border)
        let bottom = Line(parts[2], border) + Line(repeating: parts[4], width - 2, border) + Line(parts[3], border)
        let side = Line(parts[5], border)
        return [top + Line(parts[1], border)] + map { side + Line(" ") + $0.fitted(to: width - 3) + side } + [bottom]
    }
}
