import CercaText

/// The overlay that lists the keys.
enum Help {
    private static let title = Phrase(en: "Keys", es: "Teclas", pt: "Teclas")
    private static let general: [(keys: String, meaning: Phrase)] = [
        ("↑↓←→ j k", Phrase(en: "Move, or scroll", es: "Mover o desplazar", pt: "Mover ou rolar")),
        ("Tab", Phrase(en: "Next field or button", es: "Siguiente campo o botón", pt: "Próximo campo ou botão")),
        ("PgUp PgDn", Phrase(en: "Scroll a page", es: "Desplazar una página", pt: "Rolar uma página")),
        ("Enter", Phrase(en: "Choose what is marked", es: "Elegir lo marcado", pt: "Escolher o que está marcado")),
        ("Esc", Phrase(en: "Go back", es: "Volver", pt: "Voltar")),
        ("Ctrl-U", Phrase(en: "Empty a field", es: "Vaciar un campo", pt: "Limpar um campo")),
        ("l F2", Phrase(verbatim: "English, Español, Português")),
        (
            "q Ctrl-C",
            Phrase(
                en: "Quit; tracing goes on without this window", es: "Salir; el rastreo sigue sin esta ventana",
                pt: "Sair; o rastreamento segue sem esta janela")
        ),
    ]
    private static let footnote = Phrase(
        en: "The mouse works too; hold Shift to select text. For a screen reader, run cerca-tui --plain.",
        es: "También sirve el mouse; con Mayús seleccionas texto. Con lector de pantalla, usa cerca-tui --plain.",
        pt: "O mouse também funciona; com Shift, seleciona texto. Com leitor de tela, use cerca-tui --plain.")

    /// Returns `offset`, held to what can be scrolled.
    static func draw(for screen: Screen, over frame: inout Frame, from offset: Int, language: Language) -> Int {
        let width = min(frame.size.width - 2, 64)
        let typesetter = Typesetter(language: language, width: width - 4)
        func rows(_ entries: [(keys: String, meaning: Phrase)]) -> Passage {
            Passage(
                entries.flatMap { keys, meaning in
                    typesetter.line(meaning).hanging(from: Line(keys, .key).fitted(to: 11), width: typesetter.width)
                })
        }
        var text = rows(screen.actions.compactMap { action in action.key.map { (String($0), action.label) } })
        text.append(rows(general), gap: 1)
        text.append(typesetter.set(.hint(footnote)), gap: 1)

        let height = min(text.height, frame.size.height - 3)
        let offset = min(max(offset, 0), text.height - height)
        let box = Array(text.lines.dropFirst(offset).prefix(height))
            .boxed(title: Line(" \(title[language]) ", .key), width: width, border: .ink(.calm))
        let origin = Point(x: (frame.size.width - width) / 2, y: (frame.size.height - 1 - box.count) / 2)
        frame.canvas.fade()
        frame.canvas.draw(box, x: origin.x, y: origin.y)
        let inside = Rectangle(x: origin.x + 2, y: origin.y + 1, width: typesetter.width, height: height)
        frame.drawScrollBar(beside: inside, offset: offset, total: text.height)
        (frame.cursor, frame.hits) = (nil, [])
        return offset
    }
}
