import CercaAccounts
import CercaCampusAPI
import CercaLocalTime
import CercaPages
import CercaText

/// The call list, and the page that an officer keeps open during a call.
struct CallPages {
    let calls: Calls

    func add(to routes: inout SiteRoutes) {
        routes.get(Places.calls.pattern, as: .officers, list)
        routes.form(Places.calls.pattern + "/:id", as: .officers, show: call) { visit in
            let report = try CallReport(
                visit.form.choice("outcome", of: CallReport.Outcome.self),
                note: visit.form.optionalText("note", limit: Contacts.noteLimit))
            try await calls.record(report, about: visit.id, by: visit.actor)
            return Redirect(Places.calls.path, saying: Words.saved)
        }
    }

    @Sendable private func list(_ visit: Visit) async throws -> Page {
        let listing = visit.listing
        let window = try await calls.list(
            matching: listing.search, from: listing.offset, limit: listing.size + 1, by: visit.actor)
        let headings = [Words.name, ContactWords.phone, CallWords.message, CallWords.lastCall, Words.action]
        let table = listing.show(window, empty: CallWords.empty) { .table(headings, rows: $0.map(row)) }
        let export = HTML.row([.button(ContactWords.export, to: NoticeRoutes.callsFile, style: .quiet)])
        return Page(
            office: Places.calls.title, lead: CallWords.lead, for: visit, body: "\(table)\(if: !window.isEmpty, export)"
        )
    }

    private func row(_ call: PendingCall) -> [HTML] {
        [
            .officePerson(call.person), numbers(of: call), "\(call.notice.instruction)",
            call.attempts.first.map(summary) ?? #"<span class="muted">\#(CallWords.notCalled)</span>"#,
            .button(CallWords.record, to: "\(Places.calls.path)/\(call.notice.id)", style: .quiet),
        ]
    }

    @Sendable private func call(_ visit: Visit) async throws -> Page {
        let call = try await calls.call(about: visit.id, by: visit.actor)
        let notice = call.notice
        let outcomes = CallReport.Outcome.allCases.map { ($0.rawValue, CallWords.title(of: $0)) }
        let form = HTML.form(
            visit.request.path, submit: Words.save, Field("outcome", CallWords.outcome).radios(outcomes),
            Field("note", ContactWords.note, isOptional: true).text(attributes: #" maxlength="\#(Contacts.noteLimit)""#)
        )
        let history: [HTML] = call.attempts.map { "<li>\(summary(of: $0)), \($0.officer)</li>" }
        let state: HTML? =
            notice.isReplaced
            ? .notice(.warn, "\(NoticeWords.replaced)")
            : notice.acknowledgedAt.map { _ in .notice(.good, "\(NoticeWords.acknowledged)") }
        let script = HTML.card(
            CallWords.message,
            """
            <p>\(HTML.officePerson(call.person))</p><p>\(numbers(of: call))</p>\
            \(HTML.noticeBody(notice.text, notice.instruction, notice.mustStayHome ? .warn : .plain))\
            <p class="muted">\(CallWords.discretion)</p>
            """)
        let record = HTML.card(
            nil, "\(form)\(if: !history.isEmpty, "<h2>\(Places.calls.title)</h2><ul>\(history)</ul>")")
        return Page(
            office: CallWords.record, for: visit, body: #"\#(state)<div class="halves">\#(script)\#(record)</div>"#)
    }

    private func numbers(of call: PendingCall) -> HTML {
        let host: HTML? = call.host.map { host in
            #"<br><span class="muted">\#(CallWords.host):</span> \#(host.name) \#(host.phone.map(dial) ?? "\(host.email ?? "")")"#
        }
        return "\(call.person.phone.map(dial) ?? #"<span class="muted">\#(CallWords.noPhone)</span>"#)\(host)"
    }

    private func dial(_ phone: String) -> HTML {
        #"<a class="phone" href="\#(url: "tel:" + phone.filter { $0.isNumber || $0 == "+" })">\#(phone)</a>"#
    }

    private func summary(of attempt: PendingCall.Attempt) -> HTML {
        let note: HTML? = attempt.report.note.map { " (\($0))" }
        let time = calls.campus.time.phrase(for: attempt.time)
        return #"\#(CallWords.title(of: attempt.report.outcome))\#(note) <span class="muted">\#(time)</span>"#
    }
}
