import CercaAccounts
import CercaCampusAPI
import CercaHTTPServer
import CercaPages
import CercaTables
import CercaText

/// Choosing a kind of file, sending it, and confirming its preview.
struct ImportPages {
    static let path = Places.imports.path

    let uploads: Uploads

    func add(to routes: inout SiteRoutes) {
        routes.get("campus/imports", as: .registrars, start)
        // The margin is for the form's other fields.
        let limit = ImportLimits.uploadBytes + (16 << 10)
        routes.form("campus/imports/new/:kind", as: .registrars, bodyLimit: limit, show: form) { visit in
            Redirect("\(Self.path)/files/\(try await uploads.preview(visit.importKind, visit.form, by: visit.account))")
        }
        routes.get("campus/imports/examples/:kind", as: .registrars) { visit in
            let kind = try visit.importKind
            let bytes = ExampleFile.bytes(of: kind, in: visit.language, today: uploads.campus.today)
            return Response.download(bytes, named: "\(kind.rawValue).csv")
        }
        routes.form("campus/imports/files/:id", as: .registrars, show: summary) { visit in
            try await uploads.confirm(visit.parameter("id"), by: visit.account)
            return Redirect(visit.request.path)
        }
        routes.get("campus/imports/files/:id/rejected", as: .registrars) { visit in
            var table = CSVWriter(header: [UploadWords.rejectedRows[visit.language]])
            let upload = try await uploads.upload(visit.parameter("id"), of: visit.account)
            for problem in upload.summary.problems { table.add([.text(problem)]) }
            return Response.download(table.bytes, named: "rejected.csv")
        }
        routes.post("campus/imports/files/:id/discard", as: .registrars) { visit in
            try await uploads.discard(visit.parameter("id"), by: visit.account)
            return Redirect(Self.path, saying: Words.done)
        }
    }

    private func start(_ visit: Visit) throws -> Page {
        let kinds = try ImportKind.allCases.filter(visit.account.mayImport).map {
            Self.card(ImportWords.title(of: $0), ImportWords.purpose(of: $0), to: "\(Self.path)/new/\($0.rawValue)")
        }
        let groups = GroupKind.allCases.map {
            Self.card(GroupWords.title(of: $0), GroupWords.lead(of: $0), to: GroupPages.path(of: $0))
        }
        return Page(
            staff: Places.imports.title, lead: UploadWords.lead, for: visit,
            body: #"<div class="grid">\#(kinds)</div><h2>\#(UploadWords.held)</h2><div class="grid">\#(groups)</div>"#)
    }

    private static func card(_ title: Phrase, _ text: Phrase, to path: String) -> HTML {
        #"<a class="card" href="\#(url: path)"><strong>\#(title)</strong><br>\#(text)</a>"#
    }

    private func form(_ visit: Visit) throws -> Page {
        let kind = try visit.importKind
        let about: HTML = """
            <p>\(ImportWords.columns(of: kind)) \
            <a href="\(url: "\(Self.path)/examples/\(kind.rawValue)")">\(UploadWords.example)</a></p>
            """
        let form = UploadForm.html(for: kind, at: visit.request.path, showingOptions: visit.request.method == "POST")
        return Page(
            staff: ImportWords.title(of: kind), lead: ImportWords.purpose(of: kind), for: visit,
            body: .card(nil, "\(about)\(form)"))
    }

    private func summary(_ visit: Visit) async throws -> Page {
        let (upload, actor) = try await (uploads.upload(visit.parameter("id"), of: visit.account), visit.actor)
        if upload.summary.health?.standings.isEmpty == false {
            let importer = uploads.importer
            try await uploads.campus.database.write { try importer.auditReading(of: upload.summary, by: actor, in: $0) }
        }
        let view = SummaryView(upload: upload, path: visit.request.path, listing: visit.listing)
        return Page(
            staff: ImportWords.title(of: upload.summary.kind), lead: Phrase(verbatim: upload.name), for: visit,
            body: view.html)
    }
}
