import CercaBase
import CercaCommands
import CercaHTTPClient
import CercaLibCurl

/// The SMTP server that takes a service's mail.
package struct MailServer: Sendable {
    struct Fault {
        let failure: Failure
        /// SMTP's, if the server refused this one message. With 0, the next would fail too.
        var status = 0
    }

    private static let urlOption = Option(
        "smtp-url", .smtp, "The mail server, as smtps://HOST or, with STARTTLS, smtp://HOST:587. Default: mail waits."
    ).setting
    private static let userOption = Option("smtp-user", .text("NAME"), "The user to sign in to it as.").setting
    private static let passwordOption = Option(
        "smtp-password", .text("PASSWORD"), "Its password. Give it in the config file, where others cannot see it."
    ).setting
    private static let certificatesOption = Option(
        "smtp-certificate-file", .text("PEM"), "Certificate authorities to trust for it in place of the system's."
    ).setting
    private static let senderOption = Option(
        "mail-from", ValueKind("ADDRESS", rule: "a mail address") { MailAddress($0) }, "The sender of all mail."
    ).setting

    package static let options = [
        urlOption.spec, userOption.spec, passwordOption.spec, certificatesOption.spec, senderOption.spec,
    ]

    package let url: String
    let sender: MailAddress
    private let texts: [(option: CURLoption, value: String?)]

    /// Nil when none is configured.
    package init?(_ invocation: Invocation) throws {
        guard let url = try invocation[Self.urlOption] else { return nil }
        guard let sender = try invocation[Self.senderOption] else { throw Failure("--smtp-url needs --mail-from") }
        self.url = url
        self.sender = sender
        texts = try [
            (CURLOPT_USERNAME, invocation[Self.userOption]), (CURLOPT_PASSWORD, invocation[Self.passwordOption]),
            (CURLOPT_CAINFO, invocation[Self.certificatesOption]),
        ]
    }

    func send(_ mail: Mail, id: String, date: Instant) async -> Fault? {
        let message = mail.message(from: sender, id: id, date: date)
        switch await onOwnThread({ transmit(message, to: mail.recipient) }) {
        case .success(let fault): return fault
        case .failure(let failure): return Fault(failure: failure)
        }
    }

    /// With no recipient, it only connects and signs in.
    func transmit(_ message: [UInt8], to recipient: MailAddress?, noting transcript: Transcript? = nil) -> Fault? {
        var message = message
        return message.withUnsafeMutableBytes { bytes -> Fault? in
            guard let curl = curl_easy_init(), let file = fmemopen(bytes.baseAddress, bytes.count, "r") else {
                return Fault(failure: Failure("there is no memory to send mail"))
            }
            let recipients = recipient.flatMap { curl_slist_append(nil, "<\($0)>") }
            defer {
                curl_easy_cleanup(curl)
                curl_slist_free_all(recipients)
                fclose(file)
            }
            // The path is the name to greet with. A proxy from the environment is not for mail.
            let fixed = [
                (CURLOPT_URL, "\(url)/\(sender.domain)"), (CURLOPT_MAIL_FROM, "<\(sender)>"), (CURLOPT_PROXY, ""),
            ]
            for case (let option, let text?) in texts + fixed.map({ ($0, $1) }) {
                text.withCString { _ = cerca_curl_set_pointer(curl, option, $0) }
            }
            cerca_curl_set_pointer(curl, CURLOPT_MAIL_RCPT, recipients)
            cerca_curl_set_pointer(curl, CURLOPT_READDATA, file)
            let security = isLoopback && texts.allSatisfy { $0.value == nil } ? CURLUSESSL_NONE : CURLUSESSL_ALL
            let numbers = [
                (recipient == nil ? CURLOPT_NOBODY : CURLOPT_UPLOAD, 1), (CURLOPT_NOSIGNAL, 1), (CURLOPT_TIMEOUT, 30),
                (CURLOPT_USE_SSL, Int(security.rawValue)),
            ]
            for (option, number) in numbers { cerca_curl_set_number(curl, option, number) }
            if recipient == nil { "NOOP".withCString { _ = cerca_curl_set_pointer(curl, CURLOPT_CUSTOMREQUEST, $0) } }
            transcript?.attach(to: curl)
            let outcome = curl_easy_perform(curl)
            guard outcome != CURLE_OK else { return nil }
            // Not the server's own words, which often quote the recipient.
            let status = cerca_curl_status(curl)
            let failure = Failure(
                "\(url): \(String(cString: curl_easy_strerror(outcome)))" + (status >= 400 ? " (status \(status))" : "")
            )
            return Fault(failure: failure, status: outcome == CURLE_SEND_ERROR && status >= 400 ? status : 0)
        }
    }

    /// A relay on this machine, with no password or certificate set, is the only server that is spoken to in the clear.
    private var isLoopback: Bool { (try? ServerURL("https" + url.drop { $0 != ":" }))?.isLoopback == true }
}

extension ValueKind<String> {
    fileprivate static let smtp = ValueKind("URL") { text throws(Failure) in
        let url = text.hasSuffix("/") ? String(text.dropLast()) : text
        let host = url.drop { $0 != ":" }.dropFirst(3)
        guard ["smtp://", "smtps://"].contains(where: url.hasPrefix), !host.contains("/"),
            (try? ServerURL("https://" + host)) != nil
        else { throw Failure("write it as smtps://HOST or smtp://HOST:PORT, with the user in --smtp-user") }
        return url
    }
}
