import CercaAccounts
import CercaCampusAPI
import CercaPages
import CercaText

/// An import's preview, or what it did.
struct SummaryView {
    private static let problemsShown = 50

    let upload: Uploads.Upload
    let path: String
    let listing: Listing

    private var summary: ImportSummary { upload.summary }

    var html: HTML {
        let isUsable = summary.refusal == nil
        return "\(state)\(counts)\(if: isUsable, effects)\(standings)\(problems)\(reading)\(buttons)"
    }

    private var state: HTML {
        if summary.refusal != nil { return .notice(.bad, "\(UploadWords.unusable)") }
        return summary.isImported ? .notice(.good, "\(UploadWords.imported)") : .notice(.warn, "\(UploadWords.notYet)")
    }

    private var counts: HTML {
        let figures = [
            (UploadWords.read, summary.read), (UploadWords.accepted, summary.accepted),
            (UploadWords.duplicate, summary.duplicate), (UploadWords.rejected, summary.rejected),
        ]
        return .row(figures.map { #"<div class="card"><span class="figure">\#(number: $1)</span> \#($0)</div>"# })
    }

    private var effects: HTML {
        let items: [HTML] = ImportWords.effects(of: summary).map {
            "<li>\($0.title): <strong>\(number: $0.count)</strong></li>"
        }
        let list: HTML = items.isEmpty ? "<p>\(UploadWords.noEffects)</p>" : "<ul>\(items)</ul>"
        let note = summary.health == nil ? UploadWords.hiddenEffects : ImportWords.warnsNobody
        return .card(UploadWords.effects, #"\#(list)<p class="muted">\#(note)</p>"#)
    }

    private var standings: HTML {
        guard let all = summary.health?.standings, !all.isEmpty else { return "" }
        let window = listing.window(of: all.filter { listing.matches($0.name) })
        let list = listing.show(window, empty: UploadWords.noEffects) { changes in
            let rows: [[HTML]] = changes.map {
                let tone: HTML.Tone = $0.after.restriction == .none ? .good : .bad
                return [
                    "\($0.name)", "\(ImportWords.standing($0.before))", .badge(ImportWords.standing($0.after), tone),
                ]
            }
            return .table([Words.name, UploadWords.before, UploadWords.after], rows: rows)
        }
        return "<h2>\(UploadWords.atHome) (\(number: all.count))</h2>\(list)"
    }

    private var problems: HTML {
        guard !summary.problems.isEmpty else { return "" }
        let items: [HTML] = summary.problems.prefix(Self.problemsShown).map { "<li>\($0)</li>" }
        let more: HTML = "<p>\(UploadWords.firstOf(items.count, summary.rejected))</p>"
        return .card(
            UploadWords.rejectedRows,
            """
            \(if: upload.replaces, .notice(.warn, "\(UploadWords.replacingRejected)"))<ul lang="en">\(items)</ul>\
            \(if: items.count < summary.rejected, more)\
            <p><a href="\(url: path + "/rejected")">\(UploadWords.allRejected)</a></p>
            """)
    }

    private var reading: HTML {
        let used = summary.usedColumns.joined(separator: ", ")
        let notes: [HTML] = ImportWords.notes(on: summary).map { " \($0)" }
        return #"<p class="muted">\#(UploadWords.columns): \#(used).\#(notes)</p>"#
    }

    private var buttons: HTML {
        guard !summary.isImported, summary.refusal == nil else {
            let review = HTML.button(Places.contacts.title, to: Places.contacts.path)
            return .row([
                "\(if: summary.isImported && (summary.health?.contactsAdded ?? 0) > 0, review)",
                .button(UploadWords.another, to: Places.imports.path, style: .quiet),
            ])
        }
        return .row([
            .form(path, submit: summary.rejected > 0 ? UploadWords.confirmPart : UploadWords.confirm),
            .form(path + "/discard", submit: UploadWords.discard, style: .quiet),
        ])
    }
}
