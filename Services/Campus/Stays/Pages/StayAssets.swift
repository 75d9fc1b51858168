import CercaAssets
import CercaCampusAPI
import CercaPages

/// The feature's styles and scripts, and the markup that the scripts look for.
enum StayAssets {
    static let folder = AssetFolder(Assets.stays, at: "campus/assets/stays")
    static let style = folder.url("stays.css")
    /// For a page that has `queue(of:)`.
    static let queueing = [style, folder.url("queue.js")]
    /// For a page that has `fresh` parts.
    static let refreshing = [style, folder.url("fresh.js")]

    /// What the installed app shows with no signal, at the address that was scanned.
    static let offlinePage = Page(
        StayWords.offline, lead: StayWords.offlineLead, width: .narrow, assets: queueing,
        body: """
            \(queue(of: nil))\
            <div class="big-action" data-queue="check-in">\(HTML.form("/campus/r", submit: StayWords.checkIn, codeField))</div>\
            <div class="row">\(checkOutButton(style: .quiet))<a class="button quiet" href="">\(StayWords.tryAgain)</a></div>
            """)

    static let staleNotice: HTML = #"<p id="stale" class="notice warn" role="status" hidden>\#(StayWords.stale)</p>"#

    static let pauseButton: HTML = """
        <button type="button" id="pause" class="quiet needs-script" aria-pressed="false">\(StayWords.pause)</button>
        """

    static let codeAttributes: HTML = #" maxlength="500" autocapitalize="characters" spellcheck="false""#
    static let codeField = Field("code", StayWords.typedCode).text(attributes: codeAttributes)

    static func checkOutButton(style: HTML.ButtonStyle = .primary) -> HTML {
        let form = HTML.form("/campus/me/check-out", submit: StayWords.checkOut, style: style)
        return #"<div data-queue="check-out">\#(form)</div>"#
    }

    /// Where the script says what is waiting for signal.
    static func queue(of person: Person.ID?) -> HTML {
        """
        <div id="check-in-queue" role="status" data-person="\(person.map(String.init) ?? "")" \
        data-waiting="\(StayWords.waiting)" data-sent="\(StayWords.sent)" data-refused="\(StayWords.refused)" \
        data-check-in="\(StayWords.arrived)" data-check-out="\(StayWords.left)"></div>
        """
    }

    /// A part of a page that updates by itself.
    static func fresh(_ id: String, _ content: HTML) -> HTML { #"<div id="\#(id)" data-fresh>\#(content)</div>"# }
}
