import CercaBase
import CercaCommands
import CercaOutbox
import CercaStorage

/// Names everything that is misconfigured, and the way out. A check that fails stops only those that depend on it.
package struct Doctor: Sendable {
    /// The account that marks a store as the demonstration's.
    package static let demoAdministrator = "demo-admin@example.org"

    private static let testMail = Option(
        "test-mail", ValueKind("ADDRESS", rule: "a mail address") { MailAddress($0) },
        "Send a mail to this address, and print the server's answer.")
    private static let patience = Duration.seconds(90)

    let invocation: Invocation
    let location: StoreLocation
    let clock = SystemClock()
    /// Whether the program knows every service, and so every setting.
    let isWhole: Bool

    /// For one service, or for those of several that are installed.
    package static func command(for types: [any Service.Type]) -> Command {
        let own = [testMail.spec, publicAuthorities.spec, backupFolder.spec]
        return Command(
            "doctor", "Name what is misconfigured, and the way out.",
            options: own + Host.options + types.flatMap { $0.options }, survivesBadSettings: true
        ) { invocation in
            let doctor = try Doctor(
                invocation: invocation, location: StoreLocation(invocation), isWhole: types.count > 1)
            try invocation.finish(examining: await doctor.examine(types))
        }
    }

    private func examine(_ types: [any Service.Type]) async -> [Finding] {
        let server = await examineDatabase()
        var findings = examineSettings() + server.findings
        var present = (try? named(among: types)) ?? []
        if server.canWrite {
            do {
                let inventory = try await takeInventory(among: types)
                present = inventory.present
                findings += inventory.findings
                for type in present + (inventory.hasAccounts ? [AccountsService.self] : []) {
                    let own = await examine(type, beside: present)
                    let isPlain = !isWhole && type.name != AccountsService.name
                    findings += isPlain ? own : own.map { $0.prefixed(by: type.name) }
                }
            } catch {
                findings.append(.bad("store", "\(error)"))
            }
        }
        findings += await attempt("mail server") { try await examineMailServer() }
        findings += await attempt("public URL") { [present] in try await examinePublicURL(of: present.map { $0.name }) }
        findings += await attempt("proxies") { [try examineProxies()] }
        findings += await attempt("disk") { try examineDisks() + examineBackups() }
        return findings
    }

    private func examineSettings() -> [Finding] {
        // One file can serve several programs, so a name that this one lacks is wrong only when it is nearly right.
        let unknown = invocation.unknownSettings.filter { isWhole || !$0.hint.isEmpty }.map {
            "\($0.name.quoted) is not a setting" + ($0.hint.isEmpty ? "; `cerca doctor --help` lists them" : $0.hint)
        }
        let faults = invocation.badSettings + unknown
        return faults.isEmpty ? [.good("settings", "all are understood")] : faults.map { .bad("settings", $0) }
    }

    private func examine(_ type: any Service.Type, beside others: [any Service.Type]) async -> [Finding] {
        let store = await attempt("store") {
            try await location.database(type.name).migrate(type.migrations)
            return [.good("store", "\(location.describe(type.name)) is up to date")]
        }
        guard store.allSatisfy(\.isHealthy) else { return store }
        return await store
            + attempt("start") {
                let context = try await Host.context(for: type, invocation: invocation)
                let own = await attempt("start") {
                    let service = try await type.init(context, invocation: invocation)
                    guard let accounts = (service as? AccountsService)?.accounts else {
                        return try await service.examine()
                    }
                    try await accounts.register(others.flatMap { $0.roles })
                    return try await service.examine() + examineDemoData(in: accounts)
                }
                let sendsMail =
                    context.mailServer != nil && type.migrations.contains { $0.name == Outbox.migration.name }
                return try await [context.secrets.examine()] + own + (sendsMail ? examineOutbox(of: context) : [])
            }
    }

    /// Each service reports what the mail server refused. This is about mail that nothing has tried to send.
    private func examineOutbox(of context: ServiceContext) async throws -> [Finding] {
        let now = clock.now
        let overdue: Int = try await context.database.read {
            try $0.value(
                "SELECT count(*) FROM outbox WHERE next_attempt < \(now - .minutes(10)) AND expires_at > \(now)")
        }
        guard overdue > 0 else { return [] }
        let advice = "see that the service runs, and restart it if the mail settings are new"
        return [.bad("outbox", "\(overdue.counting("message")) due for over ten minutes; \(advice)")]
    }

    private func examineMailServer() async throws -> [Finding] {
        let recipient = try invocation[Self.testMail]
        guard let server = try MailServer(invocation) else {
            return recipient == nil ? [] : [.bad("test mail", "there is no server; set --smtp-url and --mail-from")]
        }
        return [await server.examine(mailing: recipient, at: clock.now)]
    }

    /// What `check` finds, or else why it could not. A statement cannot be cancelled, so a slow one is left behind.
    func attempt(_ subject: String, _ check: @escaping @Sendable () async throws -> [Finding]) async -> [Finding] {
        let (results, sink) = AsyncStream.makeStream(of: [Finding].self)
        let work = Task {
            do {
                sink.yield(try await check())
            } catch {
                sink.yield([.bad(subject, "\(error)")])
            }
        }
        let timer = Task {
            try await Task.sleep(for: Self.patience)
            sink.yield([.bad(subject, "no answer in \(Self.patience.spelled); look for a lock or a lost standby")])
        }
        defer {
            work.cancel()
            timer.cancel()
        }
        for await findings in results { return findings }
        return []
    }
}

extension Finding {
    static func good(_ subject: String, _ detail: String) -> Finding { Finding(subject, isHealthy: true, detail) }
    static func bad(_ subject: String, _ detail: String) -> Finding { Finding(subject, isHealthy: false, detail) }

    /// Says whose it is, where several stores would have the same subject.
    fileprivate func prefixed(by service: String) -> Finding {
        let isShared = service != AccountsService.name || ["store", "start", "secrets", "outbox"].contains(subject)
        guard isShared, !subject.hasPrefix(service) else { return self }
        return Finding("\(service) \(subject)", isHealthy: isHealthy, detail)
    }
}
