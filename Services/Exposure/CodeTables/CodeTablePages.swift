import CercaAccounts
import CercaBase
import CercaHTTPTypes
import CercaPages
import CercaTables
import CercaText

struct CodeTablePages {
    private typealias Say = CodeTableWords

    static let path = CodeListPages.path + "/table"

    let frame: ConsoleFrame
    let desk: CodeDesk

    func add(to routes: inout SiteRoutes) {
        routes.form("admin/console/codes/table", as: .healthStaff, bodyLimit: 4 << 20, show: form, submit: issue)
    }

    private func form(_ visit: Visit) -> Page {
        let form = HTML.form(
            Self.path, submit: Say.submit, hasFile: true,
            Field("table", Say.file, hint: Say.fileHint).file(accept: ".csv,.tsv,.txt,.xlsx,.zip"),
            Field("order", Say.dateOrder).select(Say.dateOrders), Field("sheet", Say.sheet, isOptional: true).text(),
            Field("mode", Say.mode).radios(
                [("issue", Say.forReal), ("check", Say.onlyCheck), ("replace", Say.replace)], selected: "issue"))
        let example = Say.example(on: desk.context.clock.now.day)
        let help = HTML.card(Say.layout, "<p>\(Say.columns)</p><pre>\(example)</pre>")
        return frame.page(Say.title, lead: Say.lead, for: visit, .grid([.card(nil, form), help]))
    }

    private func issue(_ visit: Visit) async throws -> Page {
        let (form, terms) = (visit.form, try await desk.terms())
        let options = TableOptions(
            sheet: try form.optionalText("sheet"),
            dateOrder: form["order"].flatMap(TableOptions.DateOrder.init(rawValue:)))
        let (file, isDryRun) = (try form.file("table"), form["mode"] == "check")
        let table = try await onOwnThread { Result { try Self.read(file, options: options, under: terms) } }.get().get()
        let outcome = try await desk.issue(
            table, isDryRun: isDryRun, replaces: form["mode"] == "replace", by: visit.actor)
        let body = try await onOwnThread {
            report(outcome, isDryRun: isDryRun).rendered(in: HTML.Context(language: visit.language))
        }.get()
        var page = frame.page(Say.title, for: visit, HTML(trusted: body))
        if outcome.rejected > 0 { page.status = .badRequest }
        return page
    }

    private static func read(_ file: Form.File, options: TableOptions, under terms: CodeOrder.Terms) throws -> CodeTable
    {
        let folder = try TemporaryFolder()
        defer { withExtendedLifetime(folder) {} }
        let path = folder.path("table")
        try File.createPrivate(Array(file.bytes), at: path)
        let name = String(file.name.prefix(60)).printable
        do {
            var table = try CodeTable(
                TableReader(path: path, columns: CodeTable.columns, options: options), under: terms)
            table.rename(path, to: name)
            return table
        } catch {
            throw Mistake(Say.unreadable(error.description.replacing(path, with: name)), field: "table")
        }
    }

    private func report(_ outcome: CodeDesk.Import, isDryRun: Bool) -> HTML {
        let table = outcome.table
        let counts = HTML.facts([
            (Say.read, "\(number: table.read)"), (Say.accepted, "\(number: outcome.accepted)"),
            (Say.duplicate, "\(number: outcome.duplicate)"), (Say.rejected, "\(number: outcome.rejected)"),
            (
                Say.ignored,
                table.ignoredHeaders.isEmpty ? nil : "\(table.ignoredHeaders.prefix(10).joined(separator: ", "))"
            ),
        ])
        let save: HTML = """
            <a class="button" download="codes.csv" href="data:text/csv;base64,\(outcome.csv.base64)">\(Say.download)</a>
            """
        let buttons =
            (outcome.slips.isEmpty ? [] : [save, .printButton]) + [.button(Words.back, to: Self.path, style: .quiet)]
        let slips = outcome.slips.map { $0.html(from: desk.context.brand) }
        return """
            <div class="screen-only">\(verdict(on: outcome, isDryRun: isDryRun))\(HTML.card(nil, counts))\
            \(HTML.row(buttons))</div><div class="slips">\(slips)</div>
            """
    }

    private func verdict(on outcome: CodeDesk.Import, isDryRun: Bool) -> HTML {
        guard outcome.rejected == 0 else {
            let faults: [HTML] = outcome.table.faults.prefix(Say.faultsShown).map { "<li>\($0)</li>" }
            return .notice(.bad, #"<p>\#(Say.refused)</p><ul lang="en">\#(faults)</ul>"#)
        }
        if isDryRun { return .notice(.plain, "\(Say.checked)") }
        return outcome.slips.isEmpty ? .notice(.warn, "\(Say.nothingNew)") : .notice(.good, "\(Say.issued)")
    }
}
