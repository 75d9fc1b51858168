import CercaAccounts
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaText

/// Where an officer writes a notice, sees it as it will be read, and sends it.
struct NotifyPage {
    static let path = Places.contacts.path + "/notify"

    let contacts: Contacts

    func add(to routes: inout SiteRoutes) {
        routes.form(String(Self.path.dropFirst()), as: .officers, bodyLimit: 128 << 10, show: show) { visit in
            let order = try order(in: visit.form)
            guard visit.form["preview"] == nil else {
                return try await page(order, contacts.preview(order), for: visit)
            }
            let sent = try await contacts.notify(order, by: visit.actor)
            return Redirect(
                ContactListPages.path(returningFrom: order.selection), saying: NotifyWords.sent(to: sent.people))
        }
    }

    /// After a mistake the fields fill themselves in, and the preview is of the standard text.
    @Sendable private func show(_ visit: Visit) async throws -> Page {
        let order = NoticeOrder(try ContactSelection(ticked: visit.chosenContacts), advice: .stayHome)
        return try await page(order, contacts.preview(order), for: visit, hasPreview: visit.request.method == "GET")
    }

    private func order(in form: Form) throws -> NoticeOrder {
        var texts: [String: String] = [:]
        for language in Language.allCases { texts[language.rawValue] = form[language.rawValue] }
        return try NoticeOrder(
            ContactSelection(ticked: form), advice: form.choice("advice", of: CaseContact.Advice.self), text: texts)
    }

    private func page(_ order: NoticeOrder, _ summary: NoticeSummary, for visit: Visit, hasPreview: Bool = true) -> Page
    {
        let back = HTML.button(Words.back, to: ContactListPages.path(returningFrom: order.selection), style: .quiet)
        guard summary.people > 0 else {
            return Page(office: NotifyWords.title, for: visit, body: "\(HTML.empty(NotifyWords.nobody))\(back)")
        }
        let choices = CaseContact.Advice.allCases.map { ($0.rawValue, ContactWords.title(of: $0)) }
        let advice = Field("advice", NotifyWords.advice, hint: NotifyWords.adviceHint)
            .radios(choices, selected: order.advice.rawValue)
        let languages = [visit.language] + Language.allCases.filter { $0 != visit.language }
        let texts: [HTML] = languages.map { language in
            Field(language.rawValue, Phrase(verbatim: language.ownName))
                .area(
                    summary.text[language], rows: 6,
                    attributes: #" lang="\#(language.rawValue)" maxlength="\#(NoticeText.limit)""#)
        }
        let form = HTML.form(
            Self.path, submit: NotifyWords.send(to: summary.people), visit.chosenContactFields, advice,
            #"<p class="muted">\#(NotifyWords.textHint)</p>\#(texts)"#,
            #"<button class="quiet" name="preview" value="yes">\#(NotifyWords.updatePreview)</button> "#)
        let sample = HTML.noticeBody(summary.text, summary.instruction, order.advice == .stayHome ? .warn : .plain)
        let preview = HTML.card(
            NotifyWords.preview,
            #"<h3>\#(NoticeWords.title(of: .exposure))</h3>\#(sample)<p class="muted">\#(NotifyWords.ownDates)</p>"#)
        let mail = HTML.notice(
            .warn, #"\#(NotifyWords.noMailServer) <a href="\#(url: QueuePage.mail.path)">\#(Words.waitingMail)</a>"#)
        let body: HTML = """
            \(if: contacts.campus.outbox.server == nil && summary.mailed > 0, mail)\
            <div class="halves">\(if: hasPreview, preview)\(HTML.card(nil, form))</div>\(back)
            """
        return Page(office: NotifyWords.title, lead: NotifyWords.reach(summary), for: visit, body: body)
    }
}
