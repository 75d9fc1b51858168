import CercaAccountsAPI
import CercaBase
import CercaCampusAPI
import CercaHTTPClient
import CercaText
import CercaTrackingAPI
import Testing

@testable import CercaTerminal

@MainActor
struct ServiceScreenTests {
    private func session(in language: Language = .english) -> ServiceSession {
        ServiceSession(.campus, in: Session(folder: "/absent", language: language, environment: [:])) {}
    }

    private func picture(of screen: Screen, in language: Language, window: inout Window) -> String {
        window.frame(of: screen, in: language).canvas.rows.map(\.text).joined(separator: "\n")
    }

    private var window: Window { Window(size: Size(width: 80, height: 24), abilities: Abilities()) }

    private func homes(in session: ServiceSession) -> [Screen] {
        let person = Person(
            id: 1, name: "Ana Example", enrolment: nil, casID: nil, email: nil, phone: nil, unit: nil, isGuest: false,
            hasAccount: true, hasConsented: true, language: nil)
        let health = HealthStatus(
            standing: Standing(restriction: .isolation, lastDay: UTCDay(number: 20_726)), awaitsReview: true,
            advice: Phrase(verbatim: String(repeating: "Stay home. ", count: 12)), phone: "555 0100", symptoms: [],
            hasCheckedToday: false)
        let campus = CampusHome(session: session).screen(
            .init(person: person, health: health, stay: nil, unread: 2),
            roles: OwnRoles(isMember: true, isDoorStaff: true, isOfficer: true))
        let member = Member(
            id: 1, networkID: 1, name: "Ana", email: "ana@example.org", phone: nil, language: .english,
            isAdministrator: true, isPending: false, sharing: .unset)
        let membership = Membership(member: member, network: Network(id: 1, name: "Buses", intervalSeconds: 30))
        return [
            campus,
            TrackingHome(session: session).screen(.init(membership: membership, unread: 0, hasWaitingSOS: false)),
        ]
    }

    @Test(arguments: Language.allCases)
    func `homes, forms and the sign-in fit 80 by 24, with keys of their own`(language: Language) {
        let session = session(in: language)
        let address = "https://cerca.university.example.org/account/terminal"
        let prompt = TerminalSignIn.Prompt(
            deviceCode: "", userCode: "BCDF-GHJK", url: address, completeURL: address + "?code=BCDF-GHJK",
            expiresIn: 600,
            interval: 2)
        var screens = homes(in: session) + [SignInScreens(session: session).screen(of: prompt)]
        // With no token nothing is read, which leaves the screens that need no server.
        for action in homes(in: session).flatMap(\.actions) {
            session.go(to: [])
            action.run()
            if session.pages.last?.render != nil { screens.append(session.screen) }
        }
        #expect(screens.count >= 9)
        for screen in screens {
            var window = window
            let text = picture(of: screen, in: language, window: &window)
            #expect(!window.scroller.isNeeded && !text.contains("…"), "\n\(text)")
            #expect(screen.code == nil || text.contains("▀"), "\n\(text)")
            let ids = screen.actions.map(\.id) + screen.fields.map(\.id)
            #expect(Set(ids).count == ids.count && Set(ids).isDisjoint(with: "0?eijklqr".map(String.init)))
        }
    }

    @Test func `each of thirty symptoms has a key`() {
        let session = session()
        ReportingScreens(session: session).showCheck(of: (1...30).map { Phrase(verbatim: "Symptom \($0)") })
        let keys = Set(session.screen.actions.compactMap(\.key))
        #expect(keys.count == 31 && keys.isDisjoint(with: "0?eijklqr"))
    }

    @Test func `a long message is shown to its end, and its escape codes are spelled out`() {
        let session = session()
        let room = ChatRoom(with: .member(2), as: 1, outbox: ChatOutbox(session: session), in: session)
        let text = String(repeating: "word ", count: 780) + "\u{1B}[2Jthe end"
        let message = ChatMessage(
            id: 1, clientID: "a", sender: 2, senderName: "Bo", recipient: 1, text: text, time: Instant(seconds: 0))
        let conversation = Conversation(
            member: 2, name: "Bo", lastMessage: nil, unread: 0, readUpTo: 0, partnerReadUpTo: 0)
        room.adopt(ChatHistory(conversation: conversation, messages: [message], hasEarlier: false, cursor: ""))
        var window = window
        let shown = picture(of: room.screen, in: .english, window: &window)
        #expect(
            shown.contains(#"\u{1b}[2Jthe"#) && shown.contains("Message") && !shown.contains("\u{1B}"), "\n\(shown)")
    }

    @Test func `an exposure warning is announced on a service's screens`() {
        let launcher = Launcher(TerminalScene(.exposed(isNew: true)).session)
        #expect(launcher.screen.action(for: "6") == nil)
        launcher.open(.campus)
        let sentences = Transcript(launcher.screen, in: .english).sentences
        #expect(sentences.first?.text == ServiceWords.exposureWaits[.english])
    }

    @Test(arguments: Language.allCases)
    func `home and the first screens lead to both services, and still fit`(language: Language) throws {
        let launchers = try TerminalScene.all(in: language).map { Launcher($0.session) }
        let starts = launchers.map(\.screen).filter { $0.action(for: "6") != nil && $0.action(for: "7") != nil }
        #expect(Set(starts.map(\.id)).count == 3)
        for screen in starts {
            var window = window
            let text = picture(of: screen, in: language, window: &window)
            #expect(!window.scroller.isNeeded, "\n\(text)")
        }
    }

    @Test func `a token is given only for the server that it came from`() throws {
        let folder = try TemporaryFolder()
        let saved = SavedSignIns(.campus, environment: ["XDG_CONFIG_HOME": folder.path])
        let (one, other) = (try ServerURL(typed: "one.example.org/campus/"), try ServerURL(typed: "https://campus"))
        try saved.save("secret", for: one)
        #expect(saved.lastServer?.description == "https://one.example.org")
        #expect(saved.token(for: one) == "secret" && saved.token(for: other) == nil)
        #expect(!File.isShared(folder.path + "/cerca/campus.json"))
    }

    @Test(arguments: ["-27.5, -48.25", "-27.5,-48.25", "-27,5 -48,25", "-27,5; -48,25", " -27,5, -48,25 "])
    func `coordinates are read with points or commas`(text: String) {
        let read = CheckInScreens.coordinates(in: text)
        #expect(read?.latitude == -27.5 && read?.longitude == -48.25)
    }

    @Test(arguments: ["", "1", "91, 0", "0, 181", "nan, 1", "1, 2, 3", "1,2,3,4", "north"])
    func `anything else is not coordinates`(text: String) {
        #expect(CheckInScreens.coordinates(in: text) == nil)
    }
}
