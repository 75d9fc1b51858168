import CercaBase
import CercaOutbox
import CercaText

/// What is known of someone. Whatever is nil is left as it is.
package struct PersonDetails: Equatable, Sendable {
    package var name: String?
    package var enrolment: String?
    package var casID: String?
    package var email: MailAddress?
    package var phone: String?
    package var unit: String?

    package init(
        name: String? = nil, enrolment: String? = nil, casID: String? = nil, email: MailAddress? = nil,
        phone: String? = nil, unit: String? = nil
    ) {
        self.name = name
        self.enrolment = enrolment
        self.casID = casID
        self.email = email
        self.phone = phone
        self.unit = unit
    }

    /// Someone who is known only by what a file calls them: a mail address, or else an enrolment number.
    package init(calledOnly text: String) {
        if let email = MailAddress(text) { self.init(email: email) } else { self.init(enrolment: text) }
    }

    /// Spreadsheets drop the zeros in front of a number, so those do not count, and nor does case.
    static func key(ofEnrolment text: String) -> String {
        guard let plain = plainDigits(of: text.trimmed) else { return text.trimmed.lowercased() }
        return String(plain.dropLast().drop { $0 == "0" } + plain.suffix(1))
    }

    /// The digits of a whole number, which may have marks between its thousands. Nil for any other text.
    static func plainDigits(of text: String) -> String? {
        let groups = text.folded.utf8.split(omittingEmptySubsequences: false) { " .,".utf8.contains($0) }
        let digits = groups.joined()
        guard let first = groups.first, !first.isEmpty, digits.allSatisfy({ (0x30...0x39).contains($0) }),
            groups.count == 1 || (first.count <= 3 && groups.dropFirst().allSatisfy { $0.count == 3 })
        else { return nil }
        return String(decoding: digits, as: UTF8.self)
    }
}
