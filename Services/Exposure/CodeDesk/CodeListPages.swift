import CercaAccounts
import CercaPages
import CercaText
import CercaVerificationAPI

struct CodeListPages {
    static let path = ConsoleFrame.path + "/codes"

    let frame: ConsoleFrame
    let desk: CodeDesk

    func add(to routes: inout SiteRoutes) {
        routes.form("admin/console/codes", as: .healthStaff, show: list, submit: find)
        routes.get("admin/console/codes/:id", as: .healthStaff, detail)
        routes.post("admin/console/codes/:id/revoke", as: .healthStaff) { visit in
            try await desk.revoke(visit.parameter("id"), by: visit.actor)
            return Redirect("\(Self.path)/\(visit.parameter("id"))", saying: CodeWords.noLongerWorks)
        }
    }

    private func list(_ visit: Visit) async throws -> Page {
        let listing = visit.listing
        let records = try await desk.records(
            matching: listing.search, from: listing.offset, limit: listing.size + 1, for: visit.actor)
        let table = listing.show(records, empty: CodeWords.none) {
            .table([CodeWords.receipt, CodeWords.reference, CodeWords.issuedOn, CodeWords.state], rows: $0.map(row))
        }
        let buttons = HTML.row([
            .button(CodeWords.issue, to: IssuePages.path),
            .button(CodeTableWords.title, to: CodeTablePages.path, style: .quiet),
        ])
        // It posts, so that the digits stay out of the address.
        let check = HTML.form(
            Self.path, submit: CodeWords.check, style: .quiet,
            Field("code", CodeWords.digits).text(attributes: #" inputmode="numeric""#))
        return frame.page(
            CodeWords.codes, lead: CodeWords.listLead, for: visit,
            "\(buttons)\(table)\(HTML.card(CodeWords.checkTitle, check))")
    }

    private func row(_ record: CodeDesk.Record) -> [HTML] {
        [
            #"<a class="receipt" href="\#(Self.path)/\#(record.uuid)">\#(Codes.receipt(of: record.uuid))</a>"#,
            "\(record.reference ?? "—")", "\(day: record.day)", record.state.badge,
        ]
    }

    private func find(_ visit: Visit) async throws -> Redirect {
        guard let code = VerificationCode(try visit.form.text("code")), let uuid = try await desk.uuid(of: code) else {
            throw Mistake(CodeWords.unknown, field: "code")
        }
        return Redirect("\(Self.path)/\(uuid)")
    }

    private func detail(_ visit: Visit) async throws -> Page {
        let record = try await desk.record(visit.parameter("id"), for: visit.actor)
        var (expiry, buttons): (HTML?, [HTML]) = (nil, [.button(Words.back, to: Self.path, style: .quiet)])
        if case .unused(let end) = record.state {
            expiry = "\(time: end)"
            buttons.append(
                .form(
                    "\(Self.path)/\(record.uuid)/revoke", submit: CodeWords.revoke, style: .danger,
                    confirm: CodeWords.askRevoke))
        }
        let facts = HTML.facts([
            (CodeWords.state, record.state.badge), (CodeWords.reference, record.reference.map { "\($0)" }),
            (CodeWords.result, record.type.map { "\($0.title)" }), (CodeWords.issuedOn, "\(day: record.day)"),
            (CodeWords.usableUntil, expiry),
        ])
        let title = Phrase { "\(CodeWords.receipt[$0]) \(Codes.receipt(of: record.uuid))" }
        return frame.page(title, for: visit, .card(nil, "\(facts)\(HTML.row(buttons))"))
    }
}

extension CodeDesk.State {
    fileprivate var badge: HTML {
        switch self {
        case .unused: .badge(Phrase(en: "Not used yet", es: "Sin usar", pt: "Não usado"))
        case .used: .badge(Phrase(en: "Used", es: "Usado", pt: "Usado"), .good)
        case .expired: .badge(Phrase(en: "Expired", es: "Vencido", pt: "Vencido"), .warn)
        case .revoked: .badge(Phrase(en: "Revoked", es: "Revocado", pt: "Revogado"), .bad)
        }
    }
}
