import CercaAccountsAPI
import CercaBase
import CercaText
import CercaTrackingAPI

extension ServiceClient {
    var tracking: TrackingClient { TrackingClient(self) }
}

/// Whether a member is sharing, and the way to everything else.
@MainActor
struct TrackingHome {
    private typealias Words = TrackingWords

    struct Overview {
        let membership: Membership
        let unread: Int
        let hasWaitingSOS: Bool
    }

    let session: ServiceSession
    private let outbox: ChatOutbox

    init(session: ServiceSession) {
        self.session = session
        outbox = ChatOutbox(session: session)
    }

    func show() {
        let page = ServicePage(session.service.title)
        page.interval = .seconds(15)
        page.load = { client in
            let overview = try await read(client.tracking)
            return { screen(overview) }
        }
        session.open(ChatScreens.followingChat(page, in: session))
    }

    private func read(_ tracking: TrackingClient) async throws -> Overview {
        let membership = try await tracking.membership()
        async let conversations = tracking.conversations(ListRequest())
        let isWaiting = try await tracking.alerts(ListRequest()).items.contains(where: \.isWaitingSOS)
        session.owner = "\(membership.member.name), \(membership.network.name)"
        // A count that cannot be had must not take the SOS button with it.
        let unread = (try? await conversations.unread) ?? 0
        return Overview(membership: membership, unread: unread, hasWaitingSOS: isWaiting)
    }

    func screen(_ overview: Overview) -> Screen {
        let me = overview.membership.member
        let isOn = me.sharing == .on
        let state = Note(
            isOn ? .good : .calm, isOn ? Words.sharing : Words.notSharing, [isOn ? Words.whoSees : Words.whileOff])
        let banner = Block.banner(state, emblem: isOn ? Emblem.tracing : Emblem.ended)
        var buttons = isOn ? [] : [Action("t", Words.turnOn, run: askToShare)]
        if me.sharing != .off { buttons.append(Action("o", Words.turnOff) { setSharing(false, steps: 0) }) }
        buttons.append(
            Action("s", AlertWords.sos, tone: .danger, run: AlertScreens(session: session, me: me).askForSOS))
        buttons.append(SignInScreens(session: session).signOut)
        return Screen(session.service.title, blocks: [banner, .menu(menu(overview))], buttons: buttons)
    }

    private func menu(_ overview: Overview) -> [Card] {
        let me = overview.membership.member
        let chat = ChatScreens(session: session, me: me, outbox: outbox)
        let checkIns = CheckInScreens(session: session, me: me)
        let members = Action("5", Words.members) {
            if me.isAdministrator {
                MemberScreens(session: session, chat: chat).showList()
            } else {
                chat.showContacts()
            }
        }
        return [
            Card(
                action: Action("1", ChatWords.title) { chat.showConversations() },
                tone: overview.unread > 0 ? .warning : .neutral,
                summary: overview.unread > 0 ? ServiceWords.unread(overview.unread) : Words.chatDetail),
            Card(action: Action("2", ServiceWords.checkIn, run: checkIns.askWhere), summary: Words.checkInDetail),
            Card(action: Action("3", CheckInWords.past, run: checkIns.showList), summary: Words.pastDetail),
            Card(
                action: Action("4", TripWords.title) { TripScreens(session: session).showList(of: me) },
                summary: Words.tripsDetail),
            Card(action: members, summary: Words.membersDetail),
            Card(
                action: Action("6", AlertWords.title, run: AlertScreens(session: session, me: me).showList),
                tone: overview.hasWaitingSOS ? .danger : .neutral,
                summary: overview.hasWaitingSOS ? AlertWords.oneWaits : Words.alertsDetail),
        ]
    }

    private func askToShare() {
        session.confirm(Words.turnOn, [.text(Words.whoSees), .text(Words.sources)], with: Words.turnOn) {
            setSharing(true, steps: 1)
        }
    }

    private func setSharing(_ isOn: Bool, steps: Int) {
        session.call {
            try await $0.tracking.setSharing(isOn)
        } then: {
            session.finish(steps: steps, saying: Note(.good, isOn ? Words.turnedOn : Words.turnedOff))
        }
    }
}
