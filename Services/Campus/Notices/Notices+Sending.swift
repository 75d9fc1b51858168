import CercaBase
import CercaCampusAPI
import CercaOutbox
import CercaPages
import CercaPush
import CercaStorage
import CercaText

extension Notices {
    private struct Letter {
        let text: Phrase
        let siteURL: String
        let siteName: String
        let language: Language
    }

    func addLetter(_ text: Phrase, linkingTo address: String, in transaction: Transaction) throws -> Int {
        let brand = campus.context.brand
        return try transaction.value(
            """
            INSERT INTO letters (text, site_url, site_name, language)
            VALUES (\(JSON.encode(text).text), \(address), \(brand.name), \(brand.language.rawValue)) RETURNING id
            """)
    }

    /// One notice for each person. Call it once their quarantines are as they will be.
    func send(_ drafts: [NoticeDraft], in transaction: Transaction) throws {
        guard !drafts.isEmpty else { return }
        let today = campus.today
        let atHome = try Standings(campus).atHome(on: today, in: transaction)
        var letters: [Int: Letter] = [:]
        for (person, own) in Dictionary(grouping: drafts, by: \.person).sorted(by: { $0.key < $1.key }) {
            guard let draft = own.max(by: { $0.until < $1.until }) else { continue }
            let letter = try letters[draft.letter] ?? letter(draft.letter, in: transaction)
            letters[draft.letter] = letter
            let id = try deliver(draft, to: transaction.person(person), letter, atHome: atHome[person], in: transaction)
            try transaction.execute(
                "UPDATE contacts SET notice_id = \(id) WHERE id IN (\(list: own.map { "\($0.contact)" }))")
        }
    }

    /// Every notice leaves through here, by every channel, in the transaction of the change that it tells of.
    private func deliver(
        _ draft: NoticeDraft, to person: Person, _ letter: Letter, atHome: Standing?, in transaction: Transaction
    ) throws -> Int {
        let today = campus.today
        let recipient = person.email.flatMap { MailAddress($0) }
        let token = person.hasAccount || recipient == nil ? nil : campus.context.random.bytes(24).base64URL
        let watchUntil = draft.kind != .release && draft.until >= today ? draft.until : nil
        // A notice that comes late is still worth a few days of calls.
        let mattersUntil = max(draft.until, atHome?.lastDay ?? today, today.advanced(by: 2))
        let rows = try transaction.rows(
            """
            INSERT INTO notices (person_id, letter_id, kind, sent_at, is_home, home_until, watch_until, matters_until, token_digest)
            VALUES (\(person.id), \(draft.letter), \(draft.kind.rawValue), \(campus.now), \(atHome != nil),
                \(atHome?.lastDay), \(watchUntil), \(mattersUntil), \(token.map(Self.digest)))
            RETURNING *
            """)
        guard let row = rows.first else { throw Failure("a notice was not stored") }
        let notice = try HealthNotice(row, letter: letter.text)
        if let recipient {
            let path = token.map { "/campus/n/\($0)" } ?? Places.notices.path
            let mail = mail(of: notice, to: recipient, in: person.language ?? letter.language, letter, path: path)
            try campus.outbox.queue(mail, topic: Person.auditName(person.id), in: transaction)
        }
        if person.hasAccount {
            let alert = PushMessage(
                title: Phrase(verbatim: letter.siteName), text: NoticeWords.subject, link: Places.notices.path,
                urgency: .high, topic: "notice")
            try campus.push.queue(alert, to: String(person.id), in: transaction)
        }
        return notice.id
    }

    private func mail(
        of notice: HealthNotice, to recipient: MailAddress, in language: Language, _ letter: Letter, path: String
    ) -> Mail {
        let link = (campus.context.publicURL ?? letter.siteURL) + path
        var paragraphs = [
            notice.text[language], notice.instruction[language], "\(NoticeWords.confirmAt[language])\n\(link)",
        ]
        if let hotline = campus.context.brand.hotline { paragraphs.append(NoticeWords.questions(hotline)[language]) }
        paragraphs.append("\(letter.siteName), \(campus.time.phrase(for: notice.sentAt)[language])")
        return Mail(
            to: recipient, subject: "\(letter.siteName): \(NoticeWords.subject[language])",
            text: paragraphs.joined(separator: "\n\n"))
    }

    private func letter(_ id: Int, in transaction: Transaction) throws -> Letter {
        guard let row = try transaction.rows("SELECT * FROM letters WHERE id = \(id)").first else {
            throw Failure("a notice's text is missing")
        }
        return try Letter(
            text: Self.text(ofLetter: row), siteURL: row.get("site_url"), siteName: row.get("site_name"),
            language: Language(rawValue: row.get("language")) ?? .fallback)
    }
}
