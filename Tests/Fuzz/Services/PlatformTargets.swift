import CercaAccounts
import CercaBase
import CercaFuzzKit
import CercaHTTPTypes
import CercaPages

@testable import CercaLiveEvents
@testable import CercaOutbox
@testable import CercaPush

private let cursor = Cursor(["a", "b"], at: ["a": 70, "b": 9])

let platformTargets: [FuzzTarget] = [
    .text("mail", sources: ["Core/Platform/Runtime/Outbox/Mail.swift"], seeds: [" Ana.B+c@a.example"]) { text in
        func headerNames(of mail: Mail) -> [[UInt8]] {
            let lines = mail.message(from: mail.recipient, id: "1", date: fuzzingTime).split(separator: 0x0A)
            return lines.filter { $0.contains(0x3A) }.map { Array($0.prefix { $0 != 0x3A }) }
        }
        let known = try accepted(MailAddress("a@a.example"))
        let address = roundTrip(MailAddress(text)) { MailAddress($0.description) }
        let plain = headerNames(of: Mail(to: known, subject: "", text: ""))
        require(headerNames(of: Mail(to: address ?? known, subject: text, text: text)) == plain, "text adds no header")
        try accepted(address)
    },
    .text(
        "push-endpoint", sources: ["Core/Platform/Runtime/Push/Endpoint.swift"],
        seeds: ["https://Push.example:443/a/b?c", "https://[2001:db8::1]:8443/a"]
    ) { text in
        let endpoint = try accepted(CercaPush.Endpoint(text))
        require(!endpoint.origin.isLoopback || endpoint.address?.isLoopback == true, "loopback is seen for what it is")
    },
    .text("event-cursor", sources: ["Core/Platform/Web/LiveEvents/Cursor.swift"], seeds: [cursor.description]) { text in
        let moved = try accepted(roundTrip(cursor.moved(backTo: text)) { cursor.moved(backTo: $0.description) })
        require((0...70).contains(moved["a"]) && (0...9).contains(moved["b"]), "a cursor only moves back")
    },
    FuzzTarget(
        "form-fields", sources: ["Core/Platform/Web/Pages/Forms/Mistake.swift"],
        texts: ["q=a%C3%B1o+b%0D%0Ac&page=2&day=2026-03-01&next=/campus?a"]
    ) { input in
        let form = try Form(encoded: input)
        let listing = Listing(path: "/", query: form)
        require(listing.offset >= 0, "a page starts at a row")
        _ = listing.matches("Año b c")
        let next = form["next"].flatMap(Redirect.local) ?? "/"
        require(next.bytes.first == 0x2F && next.bytes.dropFirst().first != 0x2F, "a redirect stays on this site")
        require((try? form.text("q"))?.contains(where: \.isNewline) != true, "a line is one line")
        _ = try form.day("day")
    },
]
