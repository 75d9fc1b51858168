import CercaText
import CercaTrackingAPI

/// The network's members, as an administrator sees them.
@MainActor
struct MemberScreens {
    private typealias Words = TrackingWords

    let session: ServiceSession
    let chat: ChatScreens

    func showList() {
        let list = PagedList<Member>(Words.members, in: session, empty: Words.nobodyElse) { client, part in
            let slice = try await client.tracking.members(part)
            return (slice.items, slice.hasMore)
        } row: { member in
            .init(label: Phrase(verbatim: member.name), summary: state(of: member)) { session.open { screen(member) } }
        }
        list.show()
    }

    private func state(of member: Member) -> Phrase {
        Phrase(listing: [
            member.isAdministrator ? Words.administrator : nil, member.isPending ? Words.pending : nil,
            member.sharing == .on ? Words.shares : Words.doesNotShare,
        ])
    }

    private func screen(_ member: Member) -> Screen {
        let facts = [Fact(ServiceWords.mail, text: member.email), Fact(ServiceWords.phone, text: member.phone)]
        let blocks: [Block] = [
            .heading(Phrase(verbatim: member.name)), .text(state(of: member)), .facts(facts.compactMap(\.self)),
        ]
        var buttons = [Action("t", TripWords.title) { TripScreens(session: session).showList(of: member) }]
        if !member.isPending, member.id != chat.me.id {
            buttons.insert(Action("m", ChatWords.write) { chat.open(.member(member.id)) }, at: 0)
        }
        return Screen(Words.members, blocks: blocks, buttons: buttons)
    }
}
