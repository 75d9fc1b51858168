import CercaText

/// One labelled control of a form.
///
///     Field("name", Phrase(en: "Name", es: "Nombre", pt: "Nome")).text(account.name)
package struct Field: Sendable {
    package typealias Choices = [(value: String, title: Phrase)]

    package enum Kind: String, Sendable {
        case text, email, password, date, time, number, url, tel
        case dateAndTime = "datetime-local"
    }

    private let name: String
    private let label: Phrase
    private let hint: Phrase?
    private let isOptional: Bool

    package init(_ name: String, _ label: Phrase, hint: Phrase? = nil, isOptional: Bool = false) {
        self.name = name
        self.label = label
        self.hint = hint
        self.isOptional = isOptional
    }

    /// `attributes` are any others, each after a space. A password is never filled in again.
    package func text(_ value: String = "", kind: Kind = .text, autocomplete: String = "off", attributes: HTML = "")
        -> HTML
    {
        control { common, typed in
            let shown = kind == .password ? "" : typed.map { $0.first ?? "" } ?? value
            return
                #"<input type="\#(kind.rawValue)"\#(common) value="\#(shown)" autocomplete="\#(autocomplete)"\#(attributes)>"#
        }
    }

    package func area(_ value: String = "", rows: Int = 8, attributes: HTML = "") -> HTML {
        // Browsers drop the first line break, so the text's own first one is kept.
        control { "<textarea\($0) rows=\"\(rows)\"\(attributes)>\n\($1?.first ?? value)</textarea>" }
    }

    /// `accept` is as the attribute: extensions and media types, with commas between.
    package func file(accept: String) -> HTML {
        control { common, _ in #"<input type="file"\#(common) accept="\#(accept)">"# }
    }

    package func select(_ choices: Choices, selected: String? = nil) -> HTML {
        control { common, typed in
            let options: [HTML] = choices.map { value, title in
                #"<option value="\#(value)"\#(if: value == typed?.first ?? selected, " selected")>\#(title)</option>"#
            }
            return "<select\(common)>\(options)</select>"
        }
    }

    package func checkboxes(_ choices: Choices, checked: Set<String> = []) -> HTML {
        group("checkbox", choices, checked: checked)
    }

    package func radios(_ choices: Choices, selected: String? = nil) -> HTML {
        group("radio", choices, checked: Set([selected].compactMap { $0 }))
    }

    /// `make` gets the attributes that every control has, and what was sent if the form is being shown again.
    private func control(_ make: @escaping @Sendable (HTML, [String]?) -> HTML) -> HTML {
        HTML(late: { context in
            let (id, mistake) = (id(in: context), mistake(in: context))
            let common: HTML = """
                 id="\(id)" name="\(name)" aria-describedby="\(id)-about"\(if: !isOptional, " required")\
                \(if: mistake != nil, #" aria-invalid="true""#)
                """
            let optional = Phrase(en: "(optional)", es: "(opcional)", pt: "(opcional)")
            return """
                <div class="field"><label for="\(id)">\(label)\(if: isOptional, #" <span class="muted">\#(optional)</span>"#)\
                </label>\(about(in: context))\(make(common, context.rejected?.form.all(name)))</div>
                """
        })
    }

    private func group(_ type: String, _ choices: Choices, checked: Set<String>) -> HTML {
        HTML(late: { context in
            let chosen = context.rejected.map { Set($0.form.all(name)) } ?? checked
            let boxes: [HTML] = choices.map { value, title in
                """
                <label class="choice"><input type="\(type)" name="\(name)" value="\(value)"\
                \(if: chosen.contains(value), " checked")> \(title)</label>
                """
            }
            return """
                <fieldset class="field" aria-describedby="\(id(in: context))-about"><legend>\(label)</legend>\
                \(about(in: context))\(boxes)</fieldset>
                """
        })
    }

    private func about(in context: HTML.Context) -> HTML {
        let advice = hint.map { #"<span class="hint">\#($0)</span> "# as HTML }
        let error = mistake(in: context).map { #"<span class="mistake" role="alert">\#($0)</span>"# as HTML }
        return #"<p id="\#(id(in: context))-about">\#(advice)\#(if: hint != nil && error != nil, "<br>")\#(error)</p>"#
    }

    private func id(in context: HTML.Context) -> String { "field\(context.fieldPrefix)-\(name)" }

    private func mistake(in context: HTML.Context) -> Phrase? {
        context.rejected.flatMap { $0.mistake.field == name ? $0.mistake.message : nil }
    }
}
