import CercaAccounts
import CercaAudit
import CercaBase
import CercaHTTPServer
import CercaPages
import CercaText

/// Where administrators bring files to the map, and see what became of them.
struct UploadPages: Sendable {
    static let path = Desk.map.path
    /// A browser without scripts sends the whole file in one request.
    private static let wholeFileLimit = 8 << 20

    let uploads: Uploads
    let assets: MapAssets
    let audit: Audit

    func add(to routes: inout SiteRoutes, as access: Access) {
        routes.form("admin/site/map", as: access, bodyLimit: Self.wholeFileLimit, show: show, submit: takeWholeFile)
        routes.post("admin/site/map/uploads", as: access) { visit in
            try Response.json(["id": await uploads.begin(visit.form, files: visit.form.all("file"))])
        }
        routes.post("admin/site/map/uploads/:id/files/:file/:piece", as: access, bodyLimit: Uploads.pieceBytes) {
            visit in
            guard let file = Int(visit.parameter("file")), let piece = Int(visit.parameter("piece")) else {
                throw Mistake.notFound
            }
            try await uploads.add(visit.request.body, to: visit.parameter("id"), file: file, number: piece)
            return try Response.json(["received": visit.request.body.count])
        }
        routes.post("admin/site/map/uploads/:id/finish", as: access) { visit in
            guard let size = Int(try visit.form.text("size")) else {
                throw Mistake(UploadWords.wholeNumber, field: "size")
            }
            try await finish(visit.parameter("id"), size: size, by: visit)
            return try await status(visit)
        }
        routes.get("admin/site/map/uploads/:id", as: access, status)
    }

    private func status(_ visit: Visit) async throws -> Response {
        let found = try await uploads.log.database.read { try uploads.log.find(visit.parameter("id"), in: $0) }
        guard let found else { throw Mistake.notFound }
        return try .json(found)
    }

    private func takeWholeFile(_ visit: Visit) async throws -> Redirect {
        let file = try visit.form.file("file")
        let id = try await uploads.begin(visit.form, files: [file.name])
        try await uploads.add(Array(file.bytes), to: id, file: 0, number: 0)
        try await finish(id, size: file.bytes.count, by: visit)
        return Redirect(Self.path)
    }

    private func finish(_ id: String, size: Int, by visit: Visit) async throws {
        let actor = try visit.actor.name
        try await uploads.finish(id, size: size) { upload, transaction in
            let files = upload.files.joined(separator: ", ").printable
            try audit.record(UploadWords.uploaded, by: actor, about: files, in: transaction)
        }
    }

    private func show(_ visit: Visit) async throws -> Page {
        let (entries, transfers) = try await (uploads.importer.store.entries(), uploads.log.recent())
        let history = HTML.card(UploadWords.history, #"<ul class="map-history">\#(transfers.map(Self.item))</ul>"#)
        let body: HTML = """
            <div class="map-admin">\(HTML.card(UploadWords.upload, UploadForm.html))\
            <div id="history" tabindex="-1" aria-live="polite">\(if: !transfers.isEmpty, history)\
            \(HTML.card(UploadWords.held, Self.list(entries)))</div></div>
            """
        var page = Page(
            MapWords.data, lead: UploadWords.lead, tabs: try visit.account.portalTabs,
            assets: [assets.folder.url("map.css")], body: body)
        page.head = #"<script type="module" src="\#(url: assets.scriptURL("upload.js"))"></script>"#
        return page
    }

    private static func list(_ entries: [MapStore.Entry]) -> HTML {
        guard !entries.isEmpty else { return .empty(UploadWords.nothingHeld) }
        let items: [HTML] = entries.map { entry in
            let words = entry.name.split(separator: ".").map(String.init)
            let kind = words.compactMap(CaseKind.init(rawValue:)).first?.title
            let level = words.compactMap(AreaLevel.init).first.map { " · \($0.title(isMexican: true))" as HTML }
            return """
                <li><strong>\(kind ?? (level == nil ? MapWords.population : MapWords.areas))\(level)</strong>\
                <p class="muted">\(entry.source), \(time: entry.importedAt)</p></li>
                """
        }
        return #"<ul class="map-history">\#(items)</ul>\#(HTML.button(MapWords.title, to: "/map", style: .quiet))"#
    }

    /// The import's own messages are those of the commands, and so in English.
    private static func item(_ transfer: Transfer) -> HTML {
        let report = transfer.report.flatMap { $0.read > 0 ? $0 : nil }
        let counts: [HTML] = (report.map(UploadWords.counts) ?? []).compactMap { title, count in
            count.map { "<div><dt>\(title)</dt><dd>\(number: $0)</dd></div>" }
        }
        let remarks: [HTML] = ((report?.problems ?? []) + (report?.notes ?? [])).map {
            #"<p class="muted" lang="en">\#($0)</p>"#
        }
        let isPending = transfer.state == .waiting || transfer.state == .running
        return """
            <li\(if: isPending, #" data-pending="\#(transfer.id)""#)>\(badge(for: transfer)) \
            <strong>\(transfer.files.joined(separator: ", "))</strong>\
            <p class="muted">\(if: transfer.isDownload, "\(UploadWords.scheduled), ")\(time: transfer.createdAt)</p>\
            \(transfer.failure.map { #"<p class="mistake" lang="en">\#($0)</p>"# as HTML })\
            \(if: !counts.isEmpty, "<dl>\(counts)</dl>")\(remarks)</li>
            """
    }

    private static func badge(for transfer: Transfer) -> HTML {
        switch (transfer.state, transfer.report?.changed) {
        case (.failed, _): .badge(Phrase(en: "Failed", es: "Falló", pt: "Falhou"), .bad)
        case (.done, true): .badge(Phrase(en: "Imported", es: "Importado", pt: "Importado"), .good)
        case (.done, _): .badge(Phrase(en: "Nothing changed", es: "Sin cambios", pt: "Sem mudanças"))
        default: .badge(Phrase(en: "Importing…", es: "Importando…", pt: "Importando…"), .warn)
        }
    }
}
