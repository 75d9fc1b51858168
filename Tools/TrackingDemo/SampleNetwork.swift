import CercaAccounts
import CercaBase
import CercaOutbox
import CercaStorage
import CercaTracking
import CercaTrackingAPI

/// An invented field team at work, entered through the service's own rules.
package struct SampleNetwork: Sendable {
    private static let interval = 3
    private static let actor = "The demonstration"

    private let tracking: Tracking
    private let rounds: [SampleRound]

    package static func isUnused(_ tracking: Tracking) async throws -> Bool {
        try await tracking.database.read { try $0.rows("SELECT 1 FROM networks LIMIT 1").isEmpty }
    }

    /// The addresses are those of the accounts that a visitor is given. A store that has the team keeps it as it is.
    package init(addingTo tracking: Tracking, administrator: String, member: String) async throws {
        self.tracking = tracking
        rounds = SampleTeam.rounds(member: member)
        guard try await Self.isUnused(tracking) else { return }
        let new = NewNetwork(
            settings: NetworkSettings(name: SampleTeam.name, intervalSeconds: Self.interval),
            administrator: Profile(name: SampleTeam.administrator, email: administrator))
        let coordinator = try await activate(Networks(tracking).create(new, by: Self.actor))
        for place in SampleTeam.places { try await NamedPlaces(tracking).add(place, by: coordinator) }
        var team = [coordinator]
        for (round, note) in zip(rounds, SampleTeam.notes) {
            team.append(try await add(round, checkingInWith: note, to: coordinator.networkID))
        }
        for (number, line) in SampleTeam.chat.enumerated() {
            try await Chat(tracking).send(
                NewChatMessage(clientID: "demo-\(number)", text: line.text),
                to: line.listener.map { .member(team[$0].id) } ?? .network, as: team[line.speaker],
                at: tracking.now - .minutes(line.minutesAgo))
        }
    }

    package func guide(url: String) -> String {
        """
        An invented team is driving around Quito. Its administrator follows it at \(url)/tracking/map, and its member \
        starts at \(url)/tracking. Both have trips, check-ins and chats.
        """
    }

    /// Until the task is cancelled.
    package func keepMoving() async {
        repeat {
            do {
                try await move()
            } catch {
                tracking.context.logger.log(.error, "the invented team cannot move", ["cause": "\(error)"])
            }
        } while (try? await Task.sleep(for: .seconds(Self.interval))) != nil
    }

    /// Reports where each is now, unless a visitor has removed them or turned their sharing off.
    package func move() async throws {
        try await tracking.database.write { transaction in
            for round in rounds {
                let ids: [Int] = try transaction.values(
                    "SELECT id FROM members WHERE email = \(round.email) AND account_id IS NOT NULL")
                guard let id = ids.first else { continue }
                let report = Report(round.fix(at: tracking.now))
                _ = try Positions(tracking).store([report], of: id, from: .device, in: transaction)
            }
        }
    }

    private func add(_ round: SampleRound, checkingInWith note: String, to network: Int) async throws -> Member {
        let profile = Profile(name: round.name, email: round.email)
        let member = try await activate(Members(tracking).add(profile, to: network, by: Self.actor))
        try await Sharing(tracking).turn(on: true, for: member.id)
        try await Positions(tracking).store(round.history(until: tracking.now), of: member.id, from: .device)
        let start = round.fix(at: round.start(before: tracking.now))
        let signal = NewSignal(
            time: start.time, latitude: start.latitude, longitude: start.longitude, accuracy: start.accuracy, note: note
        )
        try await CheckIns(tracking).checkIn(signal, as: member)
        return member
    }

    /// An account that is made here has no password, so nobody can sign in to it.
    private func activate(_ invited: Members.Invited) async throws -> Member {
        guard let email = MailAddress(invited.member.email), let code = invited.code else {
            throw Failure("a sample member was not invited")
        }
        let account = try await tracking.context.accounts().reserve(
            email, name: invited.member.name, language: .english, roles: [], until: tracking.now + .days(3650),
            by: .operatorShell)
        return try await Activation(tracking).activate(ActivationRequest(code: code), as: account, from: Self.actor)
            .membership.member
    }
}
