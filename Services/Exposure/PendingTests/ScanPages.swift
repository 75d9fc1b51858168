import CercaAccounts
import CercaExposureAPI
import CercaHTTPServer
import CercaPages
import CercaText

/// The ways in which a patient's QR code arrives. Each ends in a ticket, and at the form.
struct ScanPages {
    private struct FrameReply: Encodable {
        var next: String?
        var advice: String?
    }

    static let path = PendingTestPages.path + "/scan"
    private static let pictureLimit = 8 << 20

    let frame: ConsoleFrame
    let tests: PendingTests

    func add(to routes: inout SiteRoutes) {
        // Open to anyone, or the sign-in page would get the key in its own address. It stores and tells nothing.
        routes.get("admin/console/newrecord", as: .anyone, follow)
        routes.get("admin/console/newRecord", as: .anyone, follow)
        routes.form("admin/console/tests/scan", as: .healthStaff, bodyLimit: Self.pictureLimit, show: page) { visit in
            guard let link = try await PatientLink.find(inPNG: Array(visit.form.file("picture").bytes)) else {
                throw Mistake(ScanWords.noCode, field: "picture")
            }
            return try onward(with: link)
        }
        routes.post("admin/console/tests/link", as: .healthStaff, showing: page) { visit in
            guard let link = try? PatientLink(visit.form["link"] ?? "") else {
                throw Mistake(ScanWords.notPatientCode, field: "link")
            }
            return try onward(with: link)
        }
        routes.post("admin/console/tests/frame", as: .healthStaff, bodyLimit: Self.pictureLimit, readFrame)
    }

    /// Even a link that cannot be read may hold a key, so it too leaves the address bar at once.
    private func follow(_ visit: Visit) throws -> Redirect {
        try onward(with: try? PatientLink(visit.request.target))
    }

    private func onward(with link: PatientLink?) throws -> Redirect {
        Redirect(PendingTestPages.formPath, cookies: [tests.tickets.cookie(try link.map(tests.tickets.ticket))])
    }

    /// Most of a camera's frames hold no code, which is no error.
    private func readFrame(_ visit: Visit) async throws -> Response {
        do {
            guard let link = try await PatientLink.find(inPNG: visit.request.body) else {
                return try .json(FrameReply())
            }
            return try Response.json(FrameReply(next: PendingTestPages.formPath))
                .with("Set-Cookie", tests.tickets.cookie(tests.tickets.ticket(for: link)))
        } catch let mistake as Mistake {
            return try .json(FrameReply(advice: mistake.message[visit.language]))
        }
    }

    private func page(_ visit: Visit) async throws -> Page {
        guard try await tests.areTaken else { return frame.page(ScanWords.title, for: visit, .pointerToCodes) }
        let camera: HTML = """
            <section class="card needs-script" id="camera" data-action="\(PendingTestPages.path)/frame" \
            data-looking="\(ScanWords.looking)" data-refused="\(ScanWords.noCamera)" data-failed="\(ScanWords.failed)">\
            <h2>\(ScanWords.camera)</h2><video muted playsinline hidden aria-label="\(ScanWords.camera)"></video>\
            <p class="muted" role="status">\(ScanWords.cameraHint)</p>\
            <button type="button" data-start>\(ScanWords.start)</button>\
            <button type="button" class="quiet" data-stop hidden>\(ScanWords.stop)</button></section>
            """
        let picture = HTML.form(
            Self.path, submit: ScanWords.readPicture, style: .quiet, hasFile: true,
            Field("picture", ScanWords.picture, hint: ScanWords.pictureHint).file(accept: "image/png"))
        let link = HTML.form(
            PendingTestPages.path + "/link", submit: ScanWords.readLink, style: .quiet,
            Field("link", ScanWords.link, hint: ScanWords.linkHint).text())
        var page = frame.page(
            ScanWords.title, lead: ScanWords.lead, for: visit,
            .grid([camera, .card(ScanWords.byPicture, picture), .card(ScanWords.byLink, link)]))
        page.assets.append(frame.assets.url("scan.js"))
        return page
    }
}

extension HTML {
    static var pointerToCodes: HTML {
        .notice(.plain, "<p>\(TestWords.useCodes)</p>\(HTML.button(CodeWords.issue, to: IssuePages.path))")
    }
}
