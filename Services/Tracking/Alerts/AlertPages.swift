import CercaAccounts
import CercaHTTPTypes
import CercaPages
import CercaText
import CercaTrackingAPI

/// An administrator's live list of alerts, the page of one SOS, and the forms that send and acknowledge one.
struct AlertPages {
    private typealias Say = AlertWords

    let tracking: Tracking

    static func link(to id: Int) -> String { "\(Places.alerts.path)/\(id)" }

    func add(to routes: inout SiteRoutes) {
        let (pattern, access) = (Places.alerts.pattern, Access.networkAdministrators)
        routes.form(pattern, as: access, show: list) { visit in
            let settings = AlertSettings(silenceMinutes: try Int(visit.form.text("silenceMinutes")) ?? -1)
            try await Silences(tracking).set(settings, by: tracking.administration(of: visit).member)
            return Redirect(Places.alerts.path, saying: Words.saved)
        }
        routes.get(pattern + "/:id", as: access, one)
        routes.post(pattern + "/:id/acknowledge", as: access) { visit in
            try await SOS(tracking).acknowledge(visit.id, by: tracking.administration(of: visit).member)
            return Redirect(Self.link(to: try visit.id), saying: Say.senderTold)
        }
        routes.post("tracking/sos", as: .members) { visit in
            try await SOS(tracking).raise(NewSignal(), as: tracking.membership(of: visit).member)
            return Redirect(Places.home.path)
        }
    }

    /// The latest few, for an administrator's home page.
    func card(for member: Member) async throws -> HTML {
        guard member.isAdministrator else { return "" }
        let listing = Listing(path: Places.home.path, query: Form(), size: 3)
        let found = try await Alerts(tracking).find(listing, in: Scope(member), language: member.language)
        let latest: HTML = found.isEmpty ? "<p>\(Say.none)</p>" : Self.entries(Array(found.prefix(listing.size)))
        let buttons = HTML.row([
            .button(Say.openMap, to: Places.map.path), .button(Say.all, to: Places.alerts.path, style: .quiet),
        ])
        return .card(Places.alerts.title, "\(LivePage.region("alerts", latest))\(buttons)")
    }

    private func list(_ visit: Visit) async throws -> Page {
        let network = try await tracking.administration(of: visit).network
        let scope = try await tracking.scope(of: visit)
        let live = try await LivePage(tracking, for: scope)
        let found = try await Alerts(tracking).find(visit.listing, in: scope, language: visit.language)
        let minutes = try await Silences(tracking).settings(of: network.id).silenceMinutes
        let field = Field("silenceMinutes", Say.silenceLabel, hint: Say.silenceHint).text(
            String(minutes), kind: .number, attributes: #" min="0" max="10080""#)
        let phone = HTML.button(Say.onPhone, to: Places.notifications.path, style: .quiet)
        let body: HTML = """
            \(live.header)\(HTML.row([phone]))\
            \(LivePage.region("alerts", visit.listing.show(found, empty: Say.none, as: Self.entries)))\
            \(HTML.card(Say.title(of: .silence), .form(Places.alerts.path, submit: Words.save, field)))\
            \(tracking.addresses.credit)
            """
        return Page(administration: Places.alerts.title, assets: LivePage.assets(), body: body)
    }

    private func one(_ visit: Visit) async throws -> Page {
        let viewer = try await tracking.administration(of: visit).member
        let live = try await LivePage(tracking, for: Scope(viewer))
        let alert = try await Alerts(tracking).alert(visit.id, for: viewer, language: visit.language)
        let phone = try await tracking.database.read { try $0.member(alert.member)?.phone }
        var buttons = [HTML.button(Say.follow, to: LiveMapPage.link(to: alert.member), style: .quiet)]
        if let phone {
            buttons.append(
                .button(Say.call(phone), to: "tel:" + phone.filter { $0.isNumber || $0 == "+" }, style: .quiet))
        }
        let position: HTML? = alert.spot.map {
            let text = HTML.degrees($0.latitude, $0.longitude)
            return
                "<p>\(HTML.mark(text, latitude: $0.latitude, longitude: $0.longitude, label: "!", radius: $0.accuracy))</p>"
        }
        let body: HTML = """
            \(live.header)\(LivePage.region("alert", "\(Self.entries([alert]))\(position)"))\(HTML.row(buttons))\
            \(tracking.assets.map(id: "map", label: Places.map.title))\(tracking.addresses.credit)
            """
        let title = Say.news(alert.kind, of: alert.name)
        return tracking.assets.withMap(Page(administration: title, assets: LivePage.assets("marks.js"), body: body))
    }

    private static func entries(_ alerts: [Alert]) -> HTML {
        let rows: [HTML] = alerts.map { alert in
            let isOpen = alert.endedAt == nil
            let tones: [Alert.Kind: HTML.Tone] = [.arrival: .good, .silence: isOpen ? .warn : .plain, .sos: .bad]
            let link = alert.kind == .sos ? link(to: alert.id) : LiveMapPage.link(to: alert.member)
            let late: HTML = " · \(Say.late)"
            return """
                <li><div><strong><a href="\(url: link)">\(alert.name)</a> \
                \(HTML.badge(Say.title(of: alert.kind), tones[alert.kind] ?? .plain))</strong> \(details(of: alert)) \
                <small>\(time: alert.time)\(if: alert.isLate, late)</small></div></li>
                """
        }
        return #"<ol class="entries">\#(rows)</ol>"#
    }

    private static func details(of alert: Alert) -> HTML {
        switch alert.kind {
        case .arrival, .departure:
            return "<span>\(alert.place ?? "")</span>"
        case .silence:
            return alert.endedAt.map { "<span>\(Say.ended) \(time: $0)</span>" } ?? "<span>\(Say.stillSilent)</span>"
        case .sos:
            let answer: HTML? = alert.endedAt.map { "\(Say.seen(by: alert.acknowledgedBy ?? "")) \(time: $0)" }
            return "\(SOSViews.whereabouts(of: alert)) <span>\(answer ?? "\(Say.waiting)")</span>"
        }
    }
}
