import CercaAccounts
import CercaBase
import CercaPages
import CercaStorage
import CercaText

struct HistoryPage {
    let tracking: Tracking

    func add(to routes: inout SiteRoutes) {
        routes.get(Places.history.pattern, as: .members, show)
        routes.post(Places.history.pattern + "/erase", as: .members) { visit in
            try await History(tracking).erase(tracking.membership(of: visit).member.id)
            return Redirect(Places.history.path, saying: Say.erased)
        }
    }

    private func show(_ visit: Visit) async throws -> Page {
        let id = try await tracking.membership(of: visit).member.id
        let count: Int = try await tracking.database.read {
            try $0.value("SELECT count(*) FROM points WHERE member_id = \(id)")
        }
        let records = try await History(tracking).records(of: id, visit.listing, in: visit.language)
        let list = visit.listing.show(records, empty: Say.nothing) { page in
            let rows: [[HTML]] = page.map {
                ["\(time: $0.time)", "\($0.actor)", $0.isLook ? "<strong>\($0.action)</strong>" : "\($0.action)"]
            }
            return .table(Say.headings, rows: rows)
        }
        let buttons = HTML.row([
            .button(Say.export, to: Places.files.path, style: .quiet),
            .form(Places.history.path + "/erase", submit: Say.erase, style: .danger, confirm: Say.aboutErasing),
        ])
        let kept = Say.kept(days: tracking.retention.wholeSeconds / 86_400)
        let card = HTML.card(Say.points, #"<p class="figure">\#(number: count)</p><p>\#(kept)</p>\#(buttons)"#)
        return Page(settings: Places.history.title, body: "\(card)<h2>\(Say.records)</h2>\(list)")
    }
}

private enum Say {
    static let points = Phrase(en: "Positions kept", es: "Posiciones guardadas", pt: "Posições guardadas")
    static let export = Phrase(en: "Export", es: "Exportar", pt: "Exportar")
    static let erase = Phrase(en: "Erase my history", es: "Borrar mi historial", pt: "Apagar meu histórico")
    static let aboutErasing = Phrase(
        en: "Erase all your positions, trips and check-ins? This cannot be undone.",
        es: "¿Borrar todas tus posiciones, viajes y llegadas? No se puede deshacer.",
        pt: "Apagar todas as suas posições, viagens e chegadas? Não é possível desfazer.")
    static let erased = Phrase(
        en: "Your history is erased.", es: "Tu historial se borró.", pt: "Seu histórico foi apagado.")
    static let records = Phrase(
        en: "Who looked, and what changed", es: "Quién lo vio y qué cambió", pt: "Quem viu e o que mudou")
    static let nothing = Phrase(
        en: "Whoever looks at your history will be listed here, for a year.",
        es: "Quien vea tu historial aparecerá aquí durante un año.",
        pt: "Quem olhar seu histórico aparecerá aqui por um ano.")
    static let headings = [
        Phrase(en: "When", es: "Cuándo", pt: "Quando"), Phrase(en: "Who", es: "Quién", pt: "Quem"), Words.action,
    ]

    static func kept(days: Int64) -> Phrase {
        Phrase(
            en: "Each is deleted \(days) days after it arrives.",
            es: "Cada una se borra \(days) días después de llegar.",
            pt: "Cada uma é apagada \(days) dias depois de chegar.")
    }
}
