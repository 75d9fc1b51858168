import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusAPI
import CercaHTTPTypes
import CercaSupport
import CercaText
import Testing

struct HealthNoticeTests {
    @Test(arguments: Engine.allCases)
    func `officers who notify all at once tell each contact once, past the first page too`(engine: Engine) async throws
    {
        let office = try await Office(engine)
        var people: [Person] = []
        for number in 0...30 { people.append(try await office.person("Student \(number)")) }
        try await office.share("Hall", people)
        let id = try await office.addCase(people[0])
        let list: ContactList = try await office.officer.json("/campus/api/office/contacts")
        #expect((list.contacts.count, list.total) == (25, 30))

        let late = try await office.person("Late")
        try await office.meet(people[0], late, on: -1)
        var selection = ContactSelection(allOfCase: id)
        selection.upTo = list.newest
        let (order, contacts) = (NoticeOrder(selection, advice: .stayHome), Contacts(office.campus))
        async let first = contacts.notify(order, by: .operatorShell)
        async let second = contacts.notify(order, by: .operatorShell)
        #expect(try await [first.people, second.people].sorted() == [0, 30])
        #expect(try await office.campus.outbox.waiting().count == 30)
        let queue: WorkQueue = try await office.officer.json("/campus/api/office/queue")
        #expect([queue.contactsToReview, queue.unacknowledged, queue.calls, queue.waitingMail] == [1, 30, 30, 30])
        #expect(queue.cases.map(\.source.caseID) == [id])
        #expect(try await office.service("campus mail")?.contains("30 notices waiting") == true)
    }

    @Test
    func `a text that names the case is refused, however it is written`() async throws {
        let office = try await Office()
        let ill = try await office.person("João da Conceição Dias", enrolment: "0020261234", phone: "+55 48 99876-5432")
        try await office.meet(ill, office.person("Near"), on: -1)
        try await office.addCase(ill)
        func send(_ text: String, to verb: String) async throws -> String {
            let order = NoticeOrder(ContactSelection(allOfCase: nil), advice: .watch, text: ["pt": text])
            return try await office.officer.call("/campus/api/office/contacts/" + verb, order).text
        }
        for text in [
            "Foi JOAO.", "Foi conceic\u{327}a\u{303}o", "Foi Jo\u{200B}ão", "Foi 2026.1234", "Foi n0020261234",
            "Foi (48) 99876 5432", "Foi \(ill.email?.uppercased() ?? "")",
        ] {
            #expect(try await send(text, to: "notify").contains("must not name the case"), "\(text)")
        }
        #expect(try await send(String(repeating: "a", count: 2001), to: "notify").contains("1 to 2000"))
        #expect(try await office.campus.outbox.waiting().isEmpty)
        #expect(try await send("Use máscara por 10 dias, na hora da aula.", to: "preview").contains("por 10 dias"))
    }

    @Test(arguments: Engine.allCases)
    func `members acknowledge in the app and others by their link, which leaves the rest to phone`(engine: Engine)
        async throws
    {
        let office = try await Office(engine, flags: ["--fallback-language", "pt"])
        let (ill, mailed) = try await (office.person("Zuleika"), office.person("Mailed"))
        let (visitor, member) = try await office.site.member()
        let guest = try await office.campus.database.write {
            try $0.addGuest(name: "Guest", phone: "555 0100", host: member.id, at: office.campus.now)
        }
        try await office.share("Chemistry", [ill, mailed, member, guest])
        try await office.addCase(ill)
        #expect(try await office.notify().withoutMail == 1)
        #expect(try await office.calls().map(\.person.id) == [guest.id, mailed.id, member.id])
        #expect(try await office.calls().first?.host?.id == member.id)

        let home = try await visitor.get("/campus").text
        let copy = try await visitor.call("/campus/api/me/copy").text
        #expect(home.contains("I have read this") && copy.contains("stay-home"))
        let mail = try #require(try await office.mail(to: mailed).first)
        #expect(mail.subject == "Cerca: Você tem um aviso importante" && mail.text.contains("Fique em casa"))
        #expect(try await office.mail(to: member).first?.text.contains("Stay home until") == true)
        for text in [home, copy, mail.text] { #expect(!text.contains("Zuleika")) }
        #expect(!mail.text.contains("Chemistry"))

        let (own, other) = try await (#require(office.notices(member).first), #require(office.notices(mailed).first))
        #expect(try await visitor.post("/campus/me/notices/\(other.id)/acknowledge").status == .notFound)
        try await visitor.post("/campus/me/notices/\(own.id)/acknowledge")
        #expect(try await !visitor.get("/campus").text.contains("I have read this"))

        let (link, stranger) = (
            String(try #require(mail.text.firstMatch(of: /http:\S+/)).0), office.site.site.stranger()
        )
        #expect(try await stranger.get(link).text.contains("Stay home until"))
        #expect(try await stranger.post(link + "x").status == .notFound)
        #expect(try await office.contacts("state=unacknowledged").count == 2)
        try await stranger.post(link)

        let call = "/campus/api/office/calls/\(try #require(try await office.calls().first).notice.id)"
        try await office.officer.json(call, CallReport(.noAnswer, note: "Voicemail"), as: Done.self)
        #expect(try await office.calls().map { $0.attempts.map(\.report.note) } == [["Voicemail"]])
        try await office.officer.json(call, CallReport(.reached), as: Done.self)
        #expect(try await office.calls().isEmpty)
        #expect(try await office.contacts().map(\.answer) == [.phone, .link, .app])

        office.site.clock.advance(by: .days(30))
        #expect(try await stranger.get(link).status == .notFound)
    }
}

extension Office {
    /// What `doctor` says of it.
    fileprivate func service(_ subject: String) async throws -> String? {
        try await site.service.examine().first { $0.subject == subject }?.detail
    }
}
