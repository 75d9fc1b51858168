import CercaBase

/// An address that is safe in a header and in SMTP's own commands. It is kept in lower case.
package struct MailAddress: Hashable, Codable, Sendable, CustomStringConvertible {
    package let description: String

    package init?(_ text: String) {
        let address = text.trimmed.lowercased()
        let parts = address.split(separator: "@", omittingEmptySubsequences: false)
        func isPlain(_ part: Substring, allowing marks: String) -> Bool {
            part.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || marks.contains($0)) }
                && !part.split(separator: ".", omittingEmptySubsequences: false).contains("")
        }
        guard address.utf8.count <= 254, parts.count == 2, isPlain(parts[0], allowing: ".!#$%&'*+/=?^_`{|}~-"),
            isPlain(parts[1], allowing: ".-")
        else { return nil }
        description = address
    }

    var domain: Substring { description.drop { $0 != "@" }.dropFirst() }
}

/// A plain-text message.
package struct Mail: Hashable, Codable, Sendable {
    package let recipient: MailAddress
    package let subject: String
    package let text: String

    package init(to recipient: MailAddress, subject: String, text: String) {
        self.recipient = recipient
        self.subject = subject
        self.text = text
    }

    /// As it goes on the wire. Subject and text are encoded whole, so nothing in them can be taken for a header.
    func message(from sender: MailAddress, id: String, date: Instant) -> [UInt8] {
        let lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        let body = Array((lines.joined(separator: "\r\n") + "\r\n").utf8)
        let head = [
            "From: \(sender)", "To: \(recipient)", "Subject: \(encodedSubject)",
            "Date: \(date.httpDate.dropLast(3))+0000", "Message-ID: <\(id)@\(sender.domain)>",
            "Auto-Submitted: auto-generated", "MIME-Version: 1.0", "Content-Type: text/plain; charset=utf-8",
            "Content-Transfer-Encoding: base64", "",
        ]
        let encoded = stride(from: 0, to: body.count, by: 57).map { body[$0...].prefix(57).base64 }
        return Array(((head + encoded).joined(separator: "\r\n") + "\r\n").utf8)
    }

    /// RFC 2047 wants short words, each of whole characters.
    private var encodedSubject: String {
        var words: [[UInt8]] = [[]]
        for scalar in subject.unicodeScalars {
            if words[words.count - 1].count > 35 { words.append([]) }
            words[words.count - 1] += scalar.properties.generalCategory == .control ? [32] : Array(scalar.utf8)
        }
        return words.map { "=?UTF-8?B?\($0.base64)?=" }.joined(separator: "\r\n ")
    }
}
