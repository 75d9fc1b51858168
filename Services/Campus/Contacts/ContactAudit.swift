import CercaAccounts
import CercaCampusAPI
import CercaStorage
import CercaText

/// What the audit trail says of the office's work on contacts.
enum ContactAudit {
    static let read = Phrase(
        en: "Read a list of contacts", es: "Leyó una lista de contactos", pt: "Leu uma lista de contatos")
    static let readCase = Phrase(
        en: "Opened a case's contacts", es: "Abrió los contactos de un caso", pt: "Abriu os contatos de um caso")
    static let exported = Phrase(en: "Exported contacts", es: "Exportó contactos", pt: "Exportou contatos")
    static let added = Phrase(en: "Added a contact", es: "Agregó un contacto", pt: "Adicionou um contato")
    static let dismissed = Phrase(en: "Dismissed a contact", es: "Descartó un contacto", pt: "Descartou um contato")
    static let restored = Phrase(
        en: "Sent a contact back to review", es: "Devolvió un contacto a revisión", pt: "Devolveu um contato à revisão")
    static let released = Phrase(en: "Released a contact", es: "Liberó a un contacto", pt: "Liberou um contato")
    static let notified = Phrase(en: "Notified a contact", es: "Avisó a un contacto", pt: "Avisou um contato")
    static let moved = Phrase(
        en: "Moved a contact's dates", es: "Movió las fechas de un contacto", pt: "Mudou as datas de um contato")
    static let readQueue = Phrase(en: "Read the work queue", es: "Leyó los pendientes", pt: "Leu as pendências")
    static let readCalls = Phrase(
        en: "Read the call list", es: "Leyó la lista de llamadas", pt: "Leu a lista de ligações")
    static let exportedCalls = Phrase(
        en: "Exported the call list", es: "Exportó la lista de llamadas", pt: "Exportou a lista de ligações")
    static let called = Phrase(en: "Recorded a call", es: "Registró una llamada", pt: "Registrou uma ligação")
    static let readMail = Phrase(en: "Read waiting mail", es: "Leyó correo en espera", pt: "Leu e-mails em espera")
    static let readGraph = Phrase(
        en: "Read the contact graph", es: "Leyó el grafo de contactos", pt: "Leu o grafo de contatos")
    static let exportedTotals = Phrase(
        en: "Exported daily totals", es: "Exportó los totales diarios", pt: "Exportou os totais diários")
}

extension Campus {
    /// One entry for each person, so that a search of the trail finds all who saw them.
    func auditEach(_ action: Phrase, of people: [Person.ID], by actor: Actor, in transaction: Transaction) throws {
        for person in Set(people).sorted() {
            try audit.record(action, by: actor.name, about: Person.auditName(person), in: transaction)
        }
    }

    /// Call it before giving out what was read.
    func auditReading(_ action: Phrase, of people: [Person.ID], by actor: Actor) async throws {
        guard !people.isEmpty else { return }
        try await database.write { try auditEach(action, of: people, by: actor, in: $0) }
    }
}
