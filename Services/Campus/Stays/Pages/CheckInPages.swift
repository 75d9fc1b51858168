import CercaAccounts
import CercaCampusAPI
import CercaPages
import CercaText

/// The pages that a room's code leads to, and the home page's card.
struct CheckInPages {
    private static let typedPath = "/campus/r"

    let stays: Stays

    private var people: People { People(stays.campus) }

    func add(to routes: inout SiteRoutes) {
        routes.form("campus/r", as: .members, show: typing) { Redirect(try $0.form.address(of: .room)) }
        routes.get("campus/r/:code", as: .members, confirmation)
        routes.post("campus/r/:code", as: .members) { visit in
            let request = CheckIn(code: visit.parameter("code"))
            let arrival = try await stays.checkIn(people.consenting(visit).id, request)
            return Redirect(
                StayPages.path(of: arrival.stay), saying: arrival.isRepeat ? StayWords.alreadyIn : StayWords.checkedIn)
        }
        routes.post("campus/me/check-out", as: .members) { visit in
            guard let stay = try await stays.checkOut(people.consenting(visit).id) else {
                return Redirect(Places.visits.path, saying: StayWords.nowhere)
            }
            return Redirect(StayPages.path(of: stay), saying: StayWords.checkedOut)
        }
    }

    func card(for person: Person, current: Stay?) -> HTML {
        let whereabouts = current.map { stay -> HTML in
            let manage = HTML.button(StayWords.manage, to: StayPages.path(of: stay), style: .quiet)
            return """
                <p><strong>\(stay.room.name)</strong> <span class="muted">\(StayMarkup.place(of: stay.room))</span><br>\
                \(StayMarkup(time: stays.campus.time).progress(of: stay))</p>\
                \(HTML.row([StayAssets.checkOutButton(), manage]))
                """
        }
        let more = HTML.row([
            .button(EncounterWords.showCode, to: EncounterPages.codePath, style: .quiet),
            .button(StayWords.addForgotten, to: StayPages.newPath, style: .quiet),
        ])
        let body: HTML = """
            \(StayAssets.queue(of: person.id))\
            <div id="own-stays">\(whereabouts ?? "<p>\(StayWords.nowhere) \(StayWords.scanOrType)</p>")</div>\
            \(Self.codeBox())\(more)
            """
        return """
            <link rel="stylesheet" href="\(url: StayAssets.style)">\(HTML.card(StayWords.whereYouAre, body))\
            <script defer src="\(url: StayAssets.folder.url("queue.js"))"></script>
            """
    }

    private static func codeBox() -> HTML {
        let form = HTML.form(typedPath, submit: StayWords.proceed, StayAssets.codeField)
        return #"<div class="code-box" data-typed-code>\#(form)</div>"#
    }

    private func typing(_: Visit) -> Page { Self.typing(after: "") }

    private static func typing(after notice: HTML) -> Page {
        Page(
            member: StayWords.checkIn, lead: StayWords.scanOrType, assets: [StayAssets.style],
            body: "\(notice)\(HTML.card(nil, codeBox()))")
    }

    private func confirmation(_ visit: Visit) async throws -> Page {
        let (person, code) = (try await people.consenting(visit), visit.parameter("code"))
        let doorway: Doorway
        do {
            doorway = try await stays.doorway(code, for: person.id)
        } catch let mistake as Mistake {
            var page = Self.typing(after: .notice(.bad, "\(mistake.message)"))
            page.status = mistake.status
            return page
        }
        let form = HTML.form(visit.request.path, submit: StayWords.checkIn, .hidden("code", code))
        let body: HTML = """
            \(StayMarkup.warnings(flag: doorway.flag, standing: doorway.standing))\(StayAssets.queue(of: person.id))\
            <p>\(StayWords.confirm)</p><div class="big-action" data-queue="check-in">\(form)</div>
            """
        return Page(
            member: Phrase(verbatim: doorway.room.name), lead: StayMarkup.place(of: doorway.room),
            assets: StayAssets.queueing, body: body)
    }
}
