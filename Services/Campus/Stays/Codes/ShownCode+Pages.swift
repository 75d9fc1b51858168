import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaQRWriter
import CercaText

extension ShownCode {
    /// The letter in a code's address.
    enum Kind: String {
        case room = "r"
        case encounter = "e"
    }

    init(_ code: TypedCode, of kind: Kind, rotates: Bool, for visit: Visit, on campus: Campus) {
        let site = campus.context.publicURL ?? "http://\(visit.request.headers["Host"]?.prefix(260) ?? "localhost")"
        self.init(
            code: code.description, url: "\(site)/campus/\(kind.rawValue)/\(code)",
            changesAt: rotates ? RotatingCode.change(after: campus.now) : nil)
    }

    /// The QR code, the typed one, and where to type it.
    func picture() throws -> HTML {
        // The home page's box takes a room's code, so only a person's needs its letter.
        let parts = url.split(separator: "/").dropFirst().dropLast()
        let home = parts.dropLast(parts.last == Kind.room.rawValue[...] ? 1 : 0).joined(separator: "/")
        let qr = HTML.qrCode(try QRCode(url).modules, label: Phrase(en: "QR code", es: "Código QR", pt: "Código QR"))
        return """
            <div class="shown-code">\(qr)<p>\(StayWords.orType(at: home))</p>\
            <p class="typed-code" translate="no">\(code)</p></div>
            """
    }
}

extension Form {
    /// Where the box for a typed code leads.
    func address(of kind: ShownCode.Kind) throws -> String {
        guard let code = TypedCode(typed: try text("code", limit: 500)) else {
            throw Mistake(StayRefusals.wrongCode, field: "code")
        }
        return "/campus/\(kind.rawValue)/\(code)"
    }
}
