import CercaAccounts
import CercaAccountsAPI
import CercaCampusAPI
import CercaHTTPServer
import CercaPages
import CercaText

struct ImportsAPI {
    let importer: Importer

    func add(to routes: inout SiteRoutes) {
        let pattern = "campus/api/imports/files/:kind"
        let kinds = ImportKind.allCases.map(\.rawValue).joined(separator: ", ")
        routes.describe(
            "POST", pattern, "Import the body: CSV, xlsx or zip. Kinds: \(kinds). The last three are for officers.",
            as: .registrars, query: ImportRequest.settings.merging(["dry-run": "true to change nothing."]) { $1 },
            request: .bytes("application/octet-stream"), reply: .json(ImportSummary.self))
        routes.post(pattern, as: .registrars, bodyLimit: ImportLimits.uploadBytes) { visit in
            var request = try ImportRequest(
                visit.importKind, from: .bytes(visit.request.body, name: "the file"), settings: visit.query,
                by: visit.account)
            request.isDryRun = try visit.query.flag("dry-run")
            let summary = try await importer.runUpload(request, by: visit.account)
            if let refusal = summary.refusal, !request.isDryRun { throw Mistake(Phrase(verbatim: refusal)) }
            return try Response.json(summary)
        }
        for kind in GroupKind.allCases { add(Groups(campus: importer.campus, kind: kind), to: &routes) }
    }

    private func add(_ groups: Groups, to routes: inout SiteRoutes) {
        let (pattern, name) = ("campus/api/imports/\(groups.kind.rawValue)", ["name": "Which one."])
        routes.getJSON(pattern, "Search the \(groups.kind.rawValue).", as: .registrars, query: Listing.query) {
            try await Slice(groups.list($0.listing), size: $0.listing.size)
        }
        routes.getJSON(
            pattern + "/members", "Who belongs to one.", as: .registrars, query: Listing.query.merging(name) { $1 }
        ) {
            try await Slice(groups.members(of: $0.query.groupName(), $0.listing), size: $0.listing.size)
        }
        routes.postJSON(
            pattern + "/remove", "Remove a person or a class from one, or all of it.", as: .registrars,
            taking: GroupRemoval.self
        ) {
            try await groups.remove($1, by: $0.actor)
            return Done()
        }
        guard groups.kind == .courses else { return }
        routes.getJSON(pattern + "/classes", "A course's timetable.", as: .registrars, query: name) {
            try await groups.classes(of: $0.query.groupName())
        }
    }
}
