import CercaAccounts
import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaPages
import CercaTables
import CercaText
import CercaTrackingAPI

/// A table of members, sent by a form or as the body of a request.
struct MemberImportPages {
    static let title = Phrase(en: "Import a table", es: "Importar una tabla", pt: "Importar uma tabela")
    static let path = Places.members.path + "/import"

    private static let bodyLimit = 4 << 20

    let tracking: Tracking

    func add(to routes: inout SiteRoutes) {
        let (api, access) = ("tracking/api/admin/member-imports", Access.networkAdministrators)
        let show: SiteRoutes.PageHandler = { try await self.page($0) }
        routes.form("tracking/admin/members/import", as: access, bodyLimit: Self.bodyLimit, show: show) { visit in
            let (file, isDryRun) = (try visit.form.file("table"), visit.form["mode"] != "add")
            let report = try await run(
                Array(file.bytes), named: file.name, sheet: visit.form.optionalText("sheet"), isDryRun: isDryRun, visit)
            var page = try await page(visit, above: Self.verdict(on: report, isDryRun: isDryRun))
            if report.rejected > 0 { page.status = .badRequest }
            return page
        }
        routes.describe(
            "POST", api, "Add the people in a table. If any row is rejected, nobody is added.", as: access,
            query: ["dryRun": "With true, only check it.", "sheet": "Which sheet of a workbook."],
            request: .bytes("text/csv"), reply: .json(MemberImportReport.self))
        routes.post(api, as: access, bodyLimit: Self.bodyLimit) { visit in
            let isDryRun = !["false", "0", nil].contains(visit.query["dryRun"])
            return try await Response.json(
                run(visit.request.body, named: "table", sheet: visit.query["sheet"], isDryRun: isDryRun, visit))
        }
    }

    private func run(_ bytes: [UInt8], named name: String, sheet: String?, isDryRun: Bool, _ visit: Visit) async throws
        -> MemberImportReport
    {
        let caller = try await tracking.administration(of: visit)
        let reading = await onOwnThread {
            Result { try Self.read(bytes, named: name, sheet: sheet, language: caller.member.language) }
        }
        return try await Members(tracking).add(
            reading.get().get(), to: caller.network.id, isDryRun: isDryRun, by: caller.member.signature)
    }

    private static func read(_ bytes: [UInt8], named name: String, sheet: String?, language: Language) throws
        -> MemberTable
    {
        let folder = try TemporaryFolder()
        defer { withExtendedLifetime(folder) {} }
        let (path, name) = (folder.path("table"), String(name.prefix(60)).printable)
        try File.createPrivate(bytes, at: path)
        do {
            let reader = try TableReader(path: path, columns: MemberTable.columns, options: TableOptions(sheet: sheet))
            var table = try MemberTable(reader, language: language)
            table.faults = table.faults.map { $0.replacing(path, with: name) }
            return table
        } catch {
            let cause = error.description.replacing(path, with: name)
            throw Mistake(Phrase { "\(Say.unreadable[$0]) \(cause)" }, field: "table")
        }
    }

    private func page(_ visit: Visit, above: HTML = "") async throws -> Page {
        _ = try await tracking.administration(of: visit)
        let form = HTML.form(
            Self.path, submit: Say.submit, hasFile: true,
            Field("table", Say.file, hint: Say.fileHint).file(accept: ".csv,.tsv,.txt,.xlsx,.zip"),
            Field("sheet", Say.sheet, isOptional: true).text(),
            Field("mode", Words.action).radios([("add", Say.add), ("check", Say.check)], selected: "add"))
        let help = HTML.card(Say.layout, "<p>\(Say.columns)</p><pre>\(Say.example)</pre>")
        return Page(administration: Self.title, body: "\(above)\(tracking.mailWarning)\(HTML.card(nil, form))\(help)")
    }

    private static func verdict(on report: MemberImportReport, isDryRun: Bool) -> HTML {
        let faults: [HTML] = report.faults.map { "<li>\($0)</li>" }
        let unused = report.ignoredColumns.joined(separator: ", ")
        let outcome = report.rejected > 0 ? Say.refused : isDryRun ? Say.checked : Say.added
        return .notice(
            report.rejected > 0 ? .bad : .good,
            """
            <p><strong>\(outcome)</strong></p><p>\(Say.counts(report))</p>\
            \(if: !unused.isEmpty, "<p>\(Say.unused) \(unused)</p>")\(if: !faults.isEmpty, #"<ul lang="en">\#(faults)</ul>"#)
            """)
    }
}

private enum Say {
    static let submit = Phrase(en: "Send the table", es: "Enviar la tabla", pt: "Enviar a tabela")
    static let file = Phrase(en: "Table", es: "Tabla", pt: "Tabela")
    static let fileHint = Phrase(
        en: "CSV or Excel, with up to 5,000 people.", es: "CSV o Excel, con hasta 5,000 personas.",
        pt: "CSV ou Excel, com até 5.000 pessoas.")
    static let sheet = Phrase(en: "Sheet", es: "Hoja", pt: "Aba")
    static let add = Phrase(
        en: "Add them and send their codes", es: "Agregar y enviar los códigos", pt: "Adicionar e enviar os códigos")
    static let check = Phrase(en: "Only check it", es: "Solo revisarla", pt: "Só verificar")
    static let layout = Phrase(en: "What it should hold", es: "Qué debe contener", pt: "O que deve conter")
    static let columns = Phrase(
        en: "A column of mail addresses. Name, surname, phone and language are read too, in any order.",
        es: "Una columna de correos. También se leen nombre, apellidos, teléfono e idioma, en cualquier orden.",
        pt: "Uma coluna de e-mails. Nome, sobrenome, telefone e idioma também são lidos, em qualquer ordem.")
    static let example = Phrase(
        en: "name,email\nAna Example,ana@example.org", es: "nombre,correo\nAna Ejemplo,ana@example.org",
        pt: "nome,e-mail\nAna Exemplo,ana@example.org")
    static let unreadable = Phrase(
        en: "The table cannot be read:", es: "No se puede leer la tabla:", pt: "Não foi possível ler a tabela:")
    static let refused = Phrase(
        en: "Nobody was added. Mend these rows and send the table again.",
        es: "No se agregó a nadie. Corrige estas filas y envía la tabla de nuevo.",
        pt: "Ninguém foi adicionado. Corrija estas linhas e envie a tabela de novo.")
    static let checked = Phrase(
        en: "The table is in order. Nobody was added yet.", es: "La tabla está bien. Aún no se agregó a nadie.",
        pt: "A tabela está certa. Ninguém foi adicionado ainda.")
    static let added = Phrase(
        en: "Done. Those who are new are being mailed their codes.",
        es: "Listo. Las personas nuevas recibirán su código.", pt: "Pronto. As pessoas novas receberão o código.")
    static let unused = Phrase(en: "Columns not used:", es: "Columnas sin usar:", pt: "Colunas não usadas:")

    static func counts(_ report: MemberImportReport) -> Phrase {
        let (read, new, known, bad) = (report.read, report.accepted, report.duplicate, report.rejected)
        return Phrase(
            en: "Rows: \(read). New: \(new). Repeated: \(known). Rejected: \(bad).",
            es: "Filas: \(read). Nuevas: \(new). Repetidas: \(known). Rechazadas: \(bad).",
            pt: "Linhas: \(read). Novas: \(new). Repetidas: \(known). Rejeitadas: \(bad).")
    }
}
