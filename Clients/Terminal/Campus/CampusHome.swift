import CercaAccountsAPI
import CercaBase
import CercaCampusAPI
import CercaText

extension ServiceClient {
    var campus: CampusClient { CampusClient(self) }
}

/// A member's status, and the way to everything else.
@MainActor
struct CampusHome {
    private typealias Words = CampusWords

    struct Overview {
        let person: Person
        let health: HealthStatus
        let stay: Stay?
        let unread: Int
    }

    let session: ServiceSession

    func show() {
        session.open(session.service.title, every: .seconds(30)) { client in
            let roles = try await client.campus.roles()
            return (roles, roles.isMember ? try await read(client.campus) : nil)
        } render: { (roles: OwnRoles, overview: Overview?) in
            if let overview { return screen(overview, roles: roles) }
            let signOut = SignInScreens(session: session).signOut
            return Screen(session.service.title, blocks: [.menu(staff(roles))], buttons: [signOut])
        }
    }

    private func read(_ campus: CampusClient) async throws -> Overview {
        let person = try await campus.person()
        async let health = campus.health()
        async let stay = campus.currentStay()
        let unread = try await campus.notices().count(where: \.awaitsAnswer)
        session.owner = person.name
        return try await Overview(person: person, health: health, stay: stay, unread: unread)
    }

    func screen(_ overview: Overview, roles: OwnRoles) -> Screen {
        let health = overview.health
        var lines = [health.advice]
        if health.awaitsReview { lines.append(Words.awaitsReview) }
        if let phone = health.phone { lines.append(Words.call(phone)) }
        let isFree = health.standing.restriction == .none
        let status = Note(isFree ? .good : .warning, Words.status(health.standing), lines)

        var buttons = [Action("d", Words.data) { ConsentScreens(session: session).show(for: overview.person) }]
        if overview.stay != nil { buttons.insert(Action("o", StayWords.checkOut, run: stays.checkOut), at: 0) }
        buttons.append(SignInScreens(session: session).signOut)
        let banner = Block.banner(status, emblem: isFree ? Emblem.fine : Emblem.trouble)
        return Screen(
            session.service.title, blocks: [banner, .menu(own(overview) + staff(roles))], buttons: buttons)
    }

    private var stays: StayScreens { StayScreens(session: session) }

    private func own(_ overview: Overview) -> [Card] {
        /// Whatever records something comes after consent.
        func recording(_ key: Character, _ label: Phrase, _ run: @escaping @MainActor () -> Void) -> Action {
            Action(key, label) {
                if overview.person.hasConsented { return run() }
                ConsentScreens(session: session).show(for: overview.person, then: run)
            }
        }
        let (health, reports) = (overview.health, ReportingScreens(session: session))
        let notices = Action("7", Words.notices, run: NoticeScreens(session: session).showList)
        return [
            Card(
                action: recording("1", ServiceWords.checkIn, stays.askForCode),
                tone: overview.stay == nil ? .neutral : .good,
                summary: overview.stay.map(StayWords.present) ?? Words.checkInDetail),
            Card(action: recording("2", StayWords.visits, stays.showList), summary: Words.visitsDetail),
            Card(
                action: recording("3", MeetingWords.title, MeetingScreens(session: session).showList),
                summary: Words.meetingsDetail),
            Card(
                action: recording("4", ReportingWords.check) { reports.showCheck(of: health.symptoms) },
                tone: health.hasCheckedToday ? .neutral : .calm,
                summary: health.hasCheckedToday ? Words.checked : Words.notChecked),
            Card(action: recording("5", ReportingWords.test, reports.showTestForm), summary: Words.testDetail),
            Card(
                action: Action("6", PassWords.title, run: PassScreens(session: session).showPass),
                summary: Words.passDetail),
            Card(
                action: notices, tone: overview.unread > 0 ? .warning : .neutral,
                summary: overview.unread > 0 ? ServiceWords.unread(overview.unread) : Words.nothingNew),
        ]
    }

    private func staff(_ roles: OwnRoles) -> [Card] {
        let door = Action("8", PassWords.door, run: PassScreens(session: session).showDoor)
        let office = Action("9", OfficeWords.title, run: OfficeScreens(session: session).showQueue)
        return (roles.isDoorStaff ? [Card(action: door, summary: Words.doorDetail)] : [])
            + (roles.isOfficer ? [Card(action: office, summary: Words.officeDetail)] : [])
    }
}
