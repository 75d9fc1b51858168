import CercaAccounts
import CercaHTTPTypes
import CercaPages
import CercaQRWriter
import CercaText
import CercaTrackingAPI

struct DevicePages {
    private typealias Say = DeviceWords

    let tracking: Tracking
    let scope: DeviceScope

    func add(to routes: inout SiteRoutes) {
        let pattern = "tracking/" + scope.pattern
        routes.form(pattern, as: scope.access, show: list, submit: setUp)
        routes.post(pattern + "/:device/remove", as: scope.access) { visit in
            let (caller, owner) = try await scope.parties(to: visit, in: tracking)
            try await Devices(tracking).remove(Int(visit.parameter("device")) ?? 0, of: owner, by: caller.signature)
            return Redirect(scope.path(for: owner), saying: Words.done)
        }
    }

    private func list(_ visit: Visit) async throws -> Page {
        let (caller, owner) = try await scope.parties(to: visit, in: tracking)
        let (devices, path) = (try await Devices(tracking).all(of: owner, seenBy: caller), scope.path(for: owner))
        let showsContact = caller.id == owner.id || owner.sharing == .on
        let form = HTML.form(
            path, submit: Say.setUp,
            Field("app", Say.app).radios(App.allCases.map { ($0.rawValue, $0.choice) }, selected: App.traccar.rawValue),
            Field("name", Say.name, isOptional: true).text(attributes: #" maxlength="60""#),
            Field("hasConsent", Say.consent).checkboxes([("yes", scope == .own ? Say.iAgree : Say.theyAgree)]))
        var parts = devices.map { Self.card(of: $0, at: path, showsContact: showsContact) }
        if devices.isEmpty { parts = [.empty(Say.none)] }
        if owner.sharing == .off { parts.insert(.notice(.warn, "\(Say.stillOff)"), at: 0) }
        return page(Places.devices.title, of: owner, lead: Say.lead, body: "\(parts)\(HTML.card(Say.setUp, form))")
    }

    private func setUp(_ visit: Visit) async throws -> Page {
        let (caller, owner) = try await scope.parties(to: visit, in: tracking)
        let app = try visit.form.choice("app", of: App.self)
        let new = NewDevice(
            name: try visit.form.optionalText("name", limit: 60) ?? app.title,
            hasConsent: visit.form["hasConsent"] != nil)
        let made = try await Devices(tracking).add(new, for: owner, by: caller.signature)
        guard let links = made.apps.first(where: { $0.app == app }) else { throw Mistake.notFound }
        // These links have the apps' own schemes, which `url:` would refuse.
        let open: HTML = #"<a class="button" href="\#(links.link)">\#(Say.open)</a>"#
        // Pasted in, the token stays out of the shell's history.
        let commands: HTML = "<pre>cercad location join -\ncercad location run</pre>"
        let steps: [HTML] = [
            "<p>\(app.instructions(every: made.intervalSeconds))</p>",
            app == .cerca ? commands : .qrCode(try QRCode(links.qrCode).modules, label: Say.qrCode),
            links.link == links.url ? "" : .row([open]),
            "<h2>\(Say.address)</h2><pre>\(links.url)</pre>", .row([.copyButton(links.url)]),
        ]
        let parts: [HTML] = [
            made.isSharing ? .notice(.good, "\(Say.nowSharing)") : .notice(.warn, "\(Say.stillOff)"),
            .card(nil, "\(steps)"), .button(Say.finish, to: scope.path(for: owner), style: .quiet),
        ]
        return page(Phrase(verbatim: app.title), of: owner, lead: Say.once, body: "\(parts)")
    }

    private func page(_ title: Phrase, of owner: Member, lead: Phrase, body: HTML) -> Page {
        scope == .own
            ? Page(settings: title, lead: lead, body: body)
            : Page(administration: Phrase { "\(owner.name): \(title[$0])" }, lead: lead, body: body)
    }

    private static func card(of device: Device, at path: String, showsContact: Bool) -> HTML {
        let contact: HTML = device.seenAt.map { "\(Say.lastContact) \(time: $0)" } ?? .badge(Say.noContact, .warn)
        let troubles: [[HTML]] = device.troubles.map {
            ["\($0.reason.explanation)", "\(number: $0.times)", "\(time: $0.lastAt)"]
        }
        let parts: [HTML] = [
            showsContact ? "<p>\(contact)</p>" : "",
            #"<p class="muted">\#(Say.setUpBy) \#(device.createdBy), \#(time: device.createdAt)</p>"#,
            troubles.isEmpty ? "" : .table(Say.troubleHeadings, rows: troubles, numbers: [1]),
            .form("\(path)/\(device.id)/remove", submit: Say.remove, style: .danger, confirm: Say.aboutRemoving),
        ]
        return .card(Phrase(verbatim: device.name), "\(parts)")
    }
}
