import CercaAccounts
import CercaCampusAPI
import CercaOutbox
import CercaPages
import CercaStorage
import CercaText

/// The health office's first page: what waits to be done.
struct QueuePage {
    static let mail = Link(Words.waitingMail, "/campus/office/mail")

    private static let selfReports = Phrase(
        en: "Self-reports to review", es: "Autorreportes por revisar", pt: "Autorrelatos a revisar")
    private static let results = Phrase(
        en: "Results that match nobody", es: "Resultados sin persona", pt: "Resultados sem pessoa")
    private static let contacts = Phrase(
        en: "Contacts to review", es: "Contactos por revisar", pt: "Contatos a revisar")
    private static let silent = Phrase(
        en: "Notices not acknowledged", es: "Avisos sin confirmar", pt: "Avisos sem confirmação")
    private static let calls = Phrase(en: "People to phone", es: "Personas por llamar", pt: "Pessoas para ligar")
    private static let cases = Phrase(
        en: "Cases with contacts to review", es: "Casos con contactos por revisar", pt: "Casos com contatos a revisar")
    private static let review = Phrase(en: "Review", es: "Revisar", pt: "Revisar")
    private static let empty = Phrase(
        en:
            "No contacts wait for review. They appear here when you add a case, import results or accept a self-report.",
        es:
            "No hay contactos por revisar. Aparecen aquí al agregar un caso, importar resultados o aceptar un autorreporte.",
        pt:
            "Não há contatos a revisar. Eles aparecem aqui ao adicionar um caso, importar resultados ou aceitar um autorrelato."
    )

    let campus: Campus

    func add(to routes: inout SiteRoutes) {
        routes.get(Places.office.pattern, as: .officers, page)
        routes.getJSON(
            "campus/api/office/queue", "What waits for the health office.", as: .officers, query: Listing.query
        ) {
            try await queue($0, limit: $0.listing.size)
        }
        routes.waitingMail(
            Self.mail.pattern, in: campus.outbox, as: .officers, tabs: { $0.staffTabs }, willShow: auditMail)
    }

    private func queue(_ visit: Visit, limit: Int) async throws -> WorkQueue {
        try await Contacts(campus).queue(
            matching: visit.listing.search, from: visit.listing.offset, limit: limit, by: visit.actor)
    }

    @Sendable private func auditMail(_ mail: [Mail], _ visit: Visit) async throws {
        guard !mail.isEmpty else { return }
        let addresses: [SQL] = mail.map { "\($0.recipient.description)" }
        let people = try await campus.database.read { try $0.people(where: "email IN (\(list: addresses))") }
        try await campus.auditReading(ContactAudit.readMail, of: people.map(\.id), by: visit.actor)
    }

    @Sendable private func page(_ visit: Visit) async throws -> Page {
        let queue = try await queue(visit, limit: visit.listing.size + 1)
        let tiles = [
            tile(queue.selfReports, Self.selfReports, Places.cases.path),
            tile(queue.unmatchedResults, Self.results, Places.results.path),
            tile(queue.contactsToReview, Self.contacts, Places.contacts.path + "?state=pending"),
            tile(queue.unacknowledged, Self.silent, Places.contacts.path + "?state=unacknowledged"),
            tile(queue.calls, Self.calls, Places.calls.path), tile(queue.waitingMail, Self.mail.title, Self.mail.path),
        ]
        let inDoubt = tile(queue.inDoubt, ContactWords.inDoubt, Places.contacts.path + "?state=in-doubt")
        let headings = [ContactWords.source, DashboardWords.dayZero, Self.contacts, Words.action]
        let table = visit.listing.show(queue.cases, empty: Self.empty) {
            .table(headings, rows: $0.map(row), numbers: [2])
        }
        return Page(
            office: Places.office.title, for: visit,
            body:
                #"<div class="tiles">\#(tiles)\#(if: queue.inDoubt > 0, inDoubt)</div><h2>\#(Self.cases)</h2>\#(table)"#
        )
    }

    private func row(_ entry: WorkQueue.Entry) -> [HTML] {
        [
            .officeCase(entry.source), "\(day: entry.dayZero)", "\(number: entry.contactsToReview)",
            .button(Self.review, to: Places.contacts(of: entry.source.caseID) + "?state=pending", style: .quiet),
        ]
    }

    private func tile(_ count: Int, _ title: Phrase, _ path: String) -> HTML {
        #"<a class="card\#(if: count > 0, " due")" href="\#(url: path)"><span class="figure">\#(number: count)</span> \#(title)</a>"#
    }
}
