import CercaAccounts
import CercaBase
import CercaHTTPTypes
import CercaOutbox
import CercaPages
import CercaText
import CercaTrackingAPI

/// A `Profile` that has been checked.
struct MemberDetails: Sendable {
    let name: String
    let email: MailAddress
    let phone: String?
    let language: Language

    /// What the profile leaves out is taken from `known`, and the language else from `fallback`.
    init(_ profile: Profile, known: Member? = nil, fallback: Language = .fallback) throws(Mistake) {
        name = profile.name.trimmed.composed
        try Mistake.checkLine(name, limit: 100, field: "name")
        email = try Form(["email": profile.email ?? known?.email ?? ""]).address("email")
        language = profile.language ?? known?.language ?? fallback
        phone = (profile.phone ?? known?.phone).map(\.trimmed).flatMap { $0.isEmpty ? nil : $0 }
        guard let phone else { return }
        let isPlain = phone.allSatisfy { $0.isASCII && ($0.isNumber || "+-(). ".contains($0)) }
        guard isPlain, phone.count <= 30, phone.count(where: \.isNumber) >= 3 else {
            let message = Phrase(
                en: "Write a number of up to 30 characters, such as +593 2 555 0100.",
                es: "Escribe un número de hasta 30 caracteres, como +593 2 555 0100.",
                pt: "Escreva um número de até 30 caracteres, como +55 11 5555 0100.")
            throw Mistake(message, field: "phone")
        }
    }

    /// What a search looks in.
    var words: String { "\(name) \(email) \(phone ?? "")".folded }
}

extension Profile {
    /// What the fields of `HTML.profileFields` sent.
    init(_ form: Form) throws(Mistake) {
        self.init(
            name: try form.text("name", limit: 100), email: form["email"], phone: form["phone"],
            language: form["language"].flatMap(Language.init(rawValue:)))
    }
}
