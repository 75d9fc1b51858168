import CercaOutbox
import CercaText
import CercaTrackingAPI

/// What mail says of the site. Its address is in the accounts' store, so it is read before a transaction begins.
struct Letterhead: Sendable {
    let siteName: String
    /// With no trailing slash.
    let url: String

    func mail(to member: Member, subject: Phrase, text: Phrase) -> Mail? {
        MailAddress(member.email).map {
            Mail(to: $0, subject: "\(siteName): \(subject[member.language])", text: text[member.language])
        }
    }
}

extension Tracking {
    func letterhead() async throws -> Letterhead {
        if let url = context.publicURL { return Letterhead(siteName: context.brand.name, url: url) }
        return try await Letterhead(siteName: context.brand.name, url: context.accounts().address())
    }
}
