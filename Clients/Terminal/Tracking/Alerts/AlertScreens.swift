import CercaBase
import CercaText
import CercaTrackingAPI

extension Alert {
    var isWaitingSOS: Bool { kind == .sos && endedAt == nil }
}

/// Asking for help, and what administrators are told.
@MainActor
struct AlertScreens {
    private typealias Words = AlertWords

    let session: ServiceSession
    let me: Member

    func askForSOS() {
        let warning = Note(.danger, Words.whatHappens, [Words.notEmergency])
        var time: Instant?
        session.confirm(Words.sos, [.banner(warning, emblem: Emblem.trouble)], with: Words.send, tone: .danger) {
            time = time ?? SystemClock().now
            session.call { [time] in
                try await $0.tracking.raiseSOS(NewSignal(time: time))
            } then: {
                session.finish(saying: Note(.good, Words.sent))
            }
        }
    }

    func showList() {
        let list = PagedList<Alert>(Words.title, in: session, empty: Words.none) { client, part in
            let slice = try await client.tracking.alerts(part)
            return (slice.items, slice.hasMore)
        } row: { alert in
            .init(
                label: Phrase(listing: [Phrase(time: alert.time), Phrase(verbatim: alert.name)]),
                summary: Words.summary(of: alert), tone: alert.isWaitingSOS ? .danger : .neutral
            ) { session.open { screen(alert) } }
        }
        list.show()
    }

    private func screen(_ alert: Alert) -> Screen {
        let facts = Fact.signal(from: alert.name, at: alert.time, spot: alert.spot, note: alert.note)
        let acknowledge = Action("a", Words.acknowledge) {
            session.call {
                try await $0.tracking.acknowledge(alert: alert.id)
            } then: {
                session.finish(saying: Note(.good, Words.acknowledged))
            }
        }
        return Screen(
            Words.title, blocks: [.heading(Words.summary(of: alert)), .facts(facts)],
            buttons: me.isAdministrator && alert.isWaitingSOS ? [acknowledge] : [])
    }
}
