import CercaHTTPTypes
import CercaOutbox
import CercaPages
import CercaText

extension SiteRoutes {
    /// A page of the mail that has not been sent, from which an administrator can pass it on by hand.
    /// `willShow` is for mail whose reading must be audited.
    package mutating func waitingMail(
        _ pattern: String, in outbox: Outbox, as access: Access, tabs: @escaping @Sendable (Account) -> [Link],
        willShow: (@Sendable ([Mail], Visit) async throws -> Void)? = nil
    ) {
        let unsent = Phrase(
            en:
                "No mail server is set, so mail waits here for 7 days. Pass each message on yourself, to its recipient only.",
            es:
                "No hay servidor de correo, así que los mensajes esperan aquí 7 días. Entrega cada uno solo a su destinatario.",
            pt:
                "Não há servidor de e-mail, então as mensagens esperam aqui por 7 dias. Repasse cada uma só ao destinatário."
        )
        let retried = Phrase(
            en: "What the mail server has not taken yet is tried again for 7 days.",
            es: "Lo que el servidor de correo aún no acepta se reintenta durante 7 días.",
            pt: "O que o servidor de e-mail ainda não aceitou é tentado de novo por 7 dias.")
        let empty = Phrase(en: "No mail is waiting.", es: "No hay correo en espera.", pt: "Não há e-mails em espera.")
        get(pattern, as: access) { visit in
            let listing = visit.listing
            let entries = try await outbox.waiting().filter {
                listing.matches($0.mail.recipient.description, $0.mail.subject)
            }
            try await willShow?(listing.window(of: entries).prefix(listing.size).map(\.mail), visit)
            let body = listing.show(listing.window(of: entries), empty: empty) {
                "\($0.map { $0.card(at: "/" + pattern) })"
            }
            return Page(
                Words.waitingMail, lead: outbox.server == nil ? unsent : retried, tabs: tabs(try visit.account),
                body: body)
        }
        post(pattern + "/:id/remove", as: access) { visit in
            try await outbox.remove(visit.parameter("id"))
            return Redirect("/" + pattern, saying: Words.done)
        }
    }
}

extension Outbox.Entry {
    fileprivate func card(at path: String) -> HTML {
        let draft = Form(["subject": mail.subject, "body": mail.text]).url(
            at: "mailto:\(mail.recipient.description.percentEncoded)")
        let buttons = HTML.row([
            .button(
                Phrase(en: "Open in my mail program", es: "Abrir en mi correo", pt: "Abrir no meu e-mail"), to: draft),
            .copyButton(mail.text),
            .form(
                "\(path)/\(id)/remove",
                submit: Phrase(en: "Passed on: remove it", es: "Entregado: quitarlo", pt: "Repassado: remover"),
                style: .quiet),
        ])
        return .card(
            Phrase(verbatim: mail.subject),
            """
            <p><strong>\(mail.recipient.description)</strong> <span class="muted">\(time: queuedAt)</span></p>\
            \(error.map { HTML.notice(.bad, "\($0)") })<pre>\(mail.text)</pre>\(buttons)
            """)
    }
}
