import CercaBase
import CercaOutbox

/// Which attributes hold what. Each list is tried in order.
struct AttributeMap: Sendable {
    /// With none, the server's own id is used.
    let id: [String]
    let name: [String]
    let mail: [String]
    let enrolment: [String]
    /// Where people cannot choose their own address, or `*`. Any other address could be someone else's, so it is not
    /// taken: accounts are invited, and people are matched with their health records, by address.
    let mailDomains: [String]

    func newcomer(from assertion: Assertion) throws(Failure) -> Newcomer {
        // Many servers echo a login in the case in which it was typed.
        let given = (id.isEmpty ? assertion.id.trimmed : assertion.values(of: id).first ?? "").lowercased()
        guard Self.isPlain(given, limit: 200) else {
            throw Failure("the id is missing, holds control characters, or is longer than the limit of 200 characters")
        }
        let number = assertion.values(of: enrolment).first { Self.isPlain($0, limit: 100) }
        let shown = assertion.values(of: name).first.map { text in
            let words = text.split(whereSeparator: \.isWhitespace).joined(separator: " ").printable
            return String(String.UnicodeScalarView(words.unicodeScalars.prefix(200)))
        }
        return Newcomer(
            identity: OutsideIdentity(id: given, enrolment: number), name: shown,
            email: assertion.values(of: mail).compactMap(MailAddress.init).first(where: isVouchedFor),
            assertion: assertion)
    }

    private func isVouchedFor(_ address: MailAddress) -> Bool {
        let text = address.description
        return !text.hasSuffix(Account.standInDomain)
            && mailDomains.contains { $0 == "*" || text.hasSuffix("@" + $0.lowercased()) }
    }

    private static func isPlain(_ text: String, limit: Int) -> Bool {
        (1...limit).contains(text.unicodeScalars.count) && text.printable == text
    }
}

/// Someone whom the sign-on server has just vouched for.
struct Newcomer: Sendable {
    let identity: OutsideIdentity
    let name: String?
    let email: MailAddress?
    let assertion: Assertion
}
