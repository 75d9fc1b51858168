import CercaBase
import CercaCommands
import CercaCryptography
import CercaLibCurl

extension MailServer {
    /// Connects and signs in as for a mail and, given a recipient, sends one past the outbox.
    package func examine(mailing recipient: MailAddress?, at now: Instant) async -> Finding {
        let subject = recipient == nil ? "mail server" : "test mail"
        let text = "This is a test from `cerca doctor`. If you can read it, invitations and notices can be sent too."
        let mail = recipient.map { Mail(to: $0, subject: "Test mail from Cerca", text: text) }
        let message = mail?.message(from: sender, id: RandomSource.secure.bytes(16).hex, date: now)
        let transcript = Transcript()
        let outcome = await onOwnThread { transmit(message ?? [0], to: recipient, noting: transcript) }
        let fault: Failure? =
            switch outcome {
            case .success(let fault): fault?.failure
            case .failure(let failure): failure
            }
        let answer = transcript.lastAnswer.current.map(\.quotedInFull)
        if let fault {
            let advice = "check --smtp-url, --smtp-user, --smtp-password, --smtp-certificate-file and --mail-from"
            return Finding(
                subject, isHealthy: false, "\(fault)\(answer.map { "; it last said \($0)" } ?? ""); \(advice)")
        }
        let success = recipient.map { "\(url) took a mail for \($0), and said \(answer ?? "nothing")" }
        return Finding(subject, isHealthy: true, success ?? "\(url) answers, and lets us in")
    }

    /// The server's own words, which are for the operator's terminal and never for a log.
    final class Transcript: Sendable {
        let lastAnswer = Locked<String?>(nil)

        func attach(to curl: UnsafeMutableRawPointer) {
            cerca_curl_set_pointer(curl, CURLOPT_HEADERDATA, Unmanaged.passUnretained(self).toOpaque())
            cerca_curl_set_writer(curl, CURLOPT_HEADERFUNCTION) { data, _, count, context in
                guard let context else { return 0 }
                let line = Array(UnsafeRawBufferPointer(start: data, count: count).prefix(500)).text.trimmed
                // After a refusal libcurl says goodbye, and the answer to that is no news.
                guard !line.hasPrefix("221") else { return count }
                Unmanaged<Transcript>.fromOpaque(context).takeUnretainedValue().lastAnswer.withLock { $0 = line }
                return count
            }
        }
    }
}

extension String {
    fileprivate var quotedInFull: String { "\"\(printable)\"" }
}
