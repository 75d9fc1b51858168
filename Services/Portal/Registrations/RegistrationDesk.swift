import CercaAccounts
import CercaHTTPServer
import CercaPages
import CercaText

/// Where administrators list, export and delete registrations.
struct RegistrationDesk {
    let registrations: Registrations

    func add(to routes: inout SiteRoutes) {
        let base = Desk.registrations.pattern
        routes.get(base, as: .portalAdministrators, list)
        routes.post(base + "/export", as: .portalAdministrators) { visit in
            try await Response.download(registrations.export(by: visit.actor), named: "registrations.csv")
        }
        routes.post(base + "/:id/delete", as: .portalAdministrators) { visit in
            try await registrations.delete(visit.parameter("id"), by: visit.actor)
            return Redirect(Desk.registrations.path, saying: Words.done)
        }
    }

    private func list(_ visit: Visit) async throws -> Page {
        let (listing, path, days) = (visit.listing, Desk.registrations.path, registrations.retentionInDays)
        let found = try await registrations.list(
            matching: listing.search, from: listing.offset, limit: listing.size + 1)
        let lead = Phrase(
            en: "The iPhones to add to your Apple provisioning profile. Each is deleted here after \(days) days.",
            es:
                "Los iPhone que debes agregar a tu perfil de aprovisionamiento de Apple. Cada uno se borra de aquí a los \(days) días.",
            pt:
                "Os iPhones a incluir no seu perfil de provisionamento da Apple. Cada um é apagado daqui após \(days) dias."
        )
        let empty = Phrase(
            en: "Nobody is registered. The form is open while an iPhone package is listed under Downloads.",
            es: "No hay registros. El formulario está abierto mientras haya un paquete de iPhone en Descargas.",
            pt: "Não há cadastros. O formulário fica aberto enquanto houver um pacote de iPhone em Downloads.")
        let headings = [
            Words.name, Phrase(verbatim: "UDID"), Words.email, Phrase(en: "Date", es: "Fecha", pt: "Data"),
            Words.action,
        ]
        let export = HTML.form(
            path + "/export",
            submit: Phrase(en: "Export all as CSV", es: "Exportar todo en CSV", pt: "Exportar tudo em CSV"),
            style: .quiet)
        let body = listing.show(found, empty: empty) { shown in
            let rows: [[HTML]] = shown.map {
                [
                    "\($0.name)", "<code>\($0.udid)</code>", "\($0.mail)", "\(day: $0.date.day)",
                    .deleteButton("\(path)/\($0.id)/delete"),
                ]
            }
            return "\(HTML.table(headings, rows: rows))\(HTML.row([export]))"
        }
        return try .desk(Desk.registrations.title, lead: lead, for: visit, body: body)
    }
}
