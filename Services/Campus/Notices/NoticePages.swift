import CercaAccounts
import CercaCampusAPI
import CercaLocalTime
import CercaPages
import CercaText

/// Where people read their notices: in the app, or by the link in a mail if they have no account.
struct NoticePages {
    let campus: Campus

    private var notices: Notices { Notices(campus) }

    func add(to routes: inout SiteRoutes) {
        let people = People(campus)
        routes.get(Places.notices.pattern, as: .members) { visit in
            let listing = visit.listing
            let own = try await notices.notices(of: people.person(of: visit.account).id).filter {
                listing.matches($0.text[visit.language], $0.instruction[visit.language])
            }
            let body = listing.show(listing.window(of: own), empty: NoticeWords.noNotices) { shown in
                "\(shown.map { card($0, acknowledgingAt: Self.path(of: $0)) })"
            }
            return Page(member: Places.notices.title, body: body)
        }
        routes.post(Places.notices.pattern + "/:id/acknowledge", as: .members) { visit in
            try await notices.acknowledge(visit.id, as: people.person(of: visit.account).id)
            return Redirect(Places.home.path, saying: NoticeWords.thanks)
        }
        // Mail programs open links by themselves, so only the button acknowledges.
        routes.get("campus/n/:token", as: .anyone) { visit in
            let notice = try await notices.notice(token: visit.parameter("token"))
            return Page(NoticeWords.subject, body: card(notice, acknowledgingAt: visit.request.path))
        }
        routes.post("campus/n/:token", as: .anyone) { visit in
            try await notices.acknowledge(token: visit.parameter("token"))
            return Redirect(visit.request.path, saying: NoticeWords.thanks)
        }
    }

    func homeCard(for person: Person) async throws -> HTML {
        guard let latest = try await notices.notices(of: person.id).first, latest.acknowledgedAt == nil else {
            return ""
        }
        return card(latest, acknowledgingAt: Self.path(of: latest))
    }

    private static func path(of notice: HealthNotice) -> String { "\(Places.notices.path)/\(notice.id)/acknowledge" }

    private func card(_ notice: HealthNotice, acknowledgingAt path: String) -> HTML {
        let tone: HTML.Tone =
            notice.isReplaced ? .plain : notice.mustStayHome ? .warn : notice.kind == .release ? .good : .plain
        let replaced: HTML = " \(HTML.badge(NoticeWords.replaced))"
        let sent: HTML =
            #"<p class="muted">\#(campus.time.phrase(for: notice.sentAt))\#(if: notice.isReplaced, replaced)</p>"#
        let end: HTML =
            notice.acknowledgedAt != nil
            ? "<p>\(HTML.badge(NoticeWords.acknowledged, .good))</p>"
            : notice.isReplaced ? "" : .form(path, submit: NoticeWords.acknowledge)
        return .card(
            NoticeWords.title(of: notice.kind), "\(sent)\(HTML.noticeBody(notice.text, notice.instruction, tone))\(end)"
        )
    }
}

extension HTML {
    /// What to do, and then the office's text in its paragraphs.
    static func noticeBody(_ text: Phrase, _ instruction: Phrase?, _ tone: Tone) -> HTML {
        let paragraphs = HTML(late: { context in
            "\(text[context.language].split(whereSeparator: \.isNewline).map { "<p>\($0)</p>" as HTML })"
        })
        return #"\#(instruction.map { notice(tone, "<strong>\($0)</strong>") })<div class="prose">\#(paragraphs)</div>"#
    }
}
