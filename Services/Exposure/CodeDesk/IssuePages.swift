import CercaAccounts
import CercaBase
import CercaPages
import CercaText
import CercaVerificationAPI

struct IssuePages {
    static let path = CodeListPages.path + "/new"

    let frame: ConsoleFrame
    let desk: CodeDesk

    func add(to routes: inout SiteRoutes) {
        routes.form("admin/console/codes/new", as: .healthStaff, show: form, submit: issue)
    }

    private func form(_ visit: Visit) async throws -> Page {
        let terms = try await desk.terms()
        let range: HTML = #" min="\#(terms.days.lowerBound.description)" max="\#(terms.days.upperBound.description)""#
        let form = HTML.form(
            Self.path, submit: CodeWords.issueIt,
            Field("result", CodeWords.result).radios(
                terms.types.map { ($0.rawValue, $0.title) }, selected: TestType.confirmed.rawValue),
            Field("onset", CodeWords.onset, hint: CodeWords.onsetHint, isOptional: true).text(
                kind: .date, attributes: range),
            Field("tested", CodeWords.tested, isOptional: true).text(kind: .date, attributes: range),
            Field("reference", CodeWords.reference, hint: CodeWords.referenceHint, isOptional: true)
                .text(attributes: #" maxlength="\#(CodeOrder.referenceLimit)""#))
        return frame.page(CodeWords.issue, lead: CodeWords.issueLead, for: visit, .card(nil, form))
    }

    private func issue(_ visit: Visit) async throws -> Page {
        let form = visit.form
        func day(_ name: String) throws -> UTCDay? { try form.optionalText(name) == nil ? nil : form.day(name) }
        let order = try await CodeOrder(
            type: form.choice("result", of: TestType.self), onset: day("onset"), testDate: day("tested"),
            reference: form.optionalText("reference"), under: desk.terms())
        let slip = try await desk.issue(order, by: visit.actor)
        let buttons = HTML.row([
            .printButton, .copyButton(slip.issued.code.spaced),
            .button(CodeWords.another, to: Self.path, style: .quiet),
            .button(CodeWords.follow, to: "\(CodeListPages.path)/\(slip.issued.uuid)", style: .quiet),
        ])
        return frame.page(
            CodeWords.ready, lead: CodeWords.shownOnce, for: visit,
            #"<div class="slips">\#(slip.html(from: desk.context.brand))</div>\#(buttons)"#)
    }
}
