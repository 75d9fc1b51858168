import CercaAccounts
import CercaAssets
import CercaCampusAPI
import CercaPages
import CercaText

enum OfficeAssets {
    static let folder = AssetFolder(Assets.campusOffice, at: "campus/assets/office")
}

extension Page {
    init(office title: Phrase, lead: Phrase? = nil, for visit: Visit, body: HTML) {
        self.init(staff: title, lead: lead, for: visit, assets: [OfficeAssets.folder.url("office.css")], body: body)
    }
}

extension HTML {
    /// A link to their record, with what tells them from a namesake.
    static func officePerson(_ person: Person) -> HTML {
        let details = [person.enrolment ?? person.email, person.unit].compactMap { $0 }.joined(separator: " · ")
        let guest: HTML = " \(badge(ContactWords.guest))"
        return """
            <a href="\(url: Places.record(of: person.id))">\(person.name)</a>\(if: person.isGuest, guest)\
            <span class="muted aside">\(details)</span>
            """
    }

    /// A link to the case's contacts.
    static func officeCase(_ source: CaseContact.Source) -> HTML {
        #"<a href="\#(url: Places.contacts(of: source.caseID))">\#(source.name)</a> <span class="muted">#\#(source.caseID)</span>"#
    }
}
