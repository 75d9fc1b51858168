import CercaCampusAPI
import CercaText

extension HealthNotice {
    var awaitsAnswer: Bool { acknowledgedAt == nil && !isReplaced }
}

/// What the health office has told a member.
@MainActor
struct NoticeScreens {
    private typealias Words = CampusWords

    let session: ServiceSession

    func showList() {
        let list = PagedList<HealthNotice>(Words.notices, in: session, empty: Words.noNotices) { client, _ in
            (try await client.campus.notices(), false)
        } row: { notice in
            .init(
                label: Words.name(of: notice.kind), summary: remark(notice),
                tone: notice.awaitsAnswer ? .warning : .neutral
            ) {
                session.open { screen(notice) }
            }
        }
        list.isSearchable = false
        list.show()
    }

    private func remark(_ notice: HealthNotice) -> Phrase {
        let state = notice.isReplaced ? Words.replaced : notice.awaitsAnswer ? Words.new : nil
        return Phrase(listing: [Phrase(time: notice.sentAt), state])
    }

    private func screen(_ notice: HealthNotice) -> Screen {
        let tone: Tone = notice.isReplaced ? .neutral : notice.mustStayHome ? .warning : .calm
        let blocks: [Block] = [.hint(remark(notice)), .text(notice.text), .note(Note(tone, notice.instruction))]
        let acknowledge = Action("a", Words.acknowledge) {
            session.call {
                try await $0.campus.acknowledge(notice.id)
            } then: {
                session.finish(saying: Note(.good, Words.acknowledged))
            }
        }
        return Screen(Words.name(of: notice.kind), blocks: blocks, buttons: notice.awaitsAnswer ? [acknowledge] : [])
    }
}
