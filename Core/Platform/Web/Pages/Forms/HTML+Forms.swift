import CercaText

extension HTML {
    /// The name of the field that carries `Context.formToken`.
    package static let tokenField = "form_token"

    /// A form that posts. When it is shown again for a mistake, its fields keep what was typed, and say what is wrong.
    /// With no fields it is a button. `confirm` is a question that the browser asks first.
    package static func form(
        _ action: String, submit: Phrase, style: ButtonStyle = .primary, confirm: Phrase? = nil,
        hasFile: Bool = false, _ fields: HTML...
    ) -> HTML {
        HTML(late: { context in
            var inner = context
            if context.rejected?.action != action { inner.rejected = nil }
            inner.fieldPrefix = String(action.map { $0.isASCII && ($0.isLetter || $0.isNumber) ? $0 : "-" })
            let general = inner.rejected.flatMap { $0.mistake.field == nil ? $0.mistake.message : nil }
            let content: HTML = """
                <form method="post" action="\(url: action)"\(if: hasFile, #" enctype="multipart/form-data""#)\
                \(confirm.map { #" data-confirm="\#($0)""# as HTML })>\
                \(general.map { #"<p class="notice bad" role="alert">\#($0)</p>"# as HTML })\
                \(context.formToken.map { hidden(tokenField, $0) })\(fields)\
                <button class="\(style.rawValue)">\(submit)</button></form>
                """
            return HTML(trusted: content.rendered(in: inner))
        })
    }

    package static func hidden(_ name: String, _ value: String) -> HTML {
        #"<input type="hidden" name="\#(name)" value="\#(value)">"#
    }
}
