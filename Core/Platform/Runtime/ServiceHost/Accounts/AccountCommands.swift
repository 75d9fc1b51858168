import CercaAccounts
import CercaBase
import CercaCommands
import CercaOutbox
import CercaPages
import CercaText

/// `accounts …`, for a program that knows these roles.
package struct AccountCommands: Sendable {
    private struct Summary: Encodable {
        let email: String
        let name: String
        let roles: [String]
        let hasPassword: Bool
        let twoStep: Bool
        let outsideID: String?
        let enrolment: String?

        init(_ account: Account) {
            (email, name, roles) = (account.email.description, account.name, account.roles.map(\.id))
            (hasPassword, twoStep) = (account.hasPassword, account.usesCodes)
            (outsideID, enrolment) = (account.identity?.id, account.identity?.enrolment)
        }

        var row: [String] {
            let local = !hasPassword ? "invited" : twoStep ? "two-step" : "active"
            let outside = outsideID.map { "single sign-on as \($0)" + (twoStep ? ", two-step" : "") }
            return [email, name, roles.joined(separator: ","), outside ?? local]
        }
    }

    private static let name = Option("name", .text("NAME", limit: 200), "The person's name. Default: their address.")
    private static let roles = Option(required: "roles", .text("LIST"), "Such as exposure:staff,portal:editor.")
    private static let language = Option<Language?>("language", .choice, "The language of their mail.")
    private static let search = Option("search", .text("WORDS"), "Words of a name, address, id or enrolment number.")
    private static let service = Option(required: "service", .text("NAME"), "The service whose roles it carries.")
    private static let lifetime = Option(
        "lifetime", .duration(.minutes(1) ... .days(365)), default: .days(90), "How long it works.")

    private let known: [Role]

    package init(for services: [any Service.Type]) {
        known = services.flatMap { $0.roles }
    }

    package var group: Command {
        Command(
            AccountsService.name, AccountsService.summary,
            subcommands: [list, listRoles, invite, mail] + changes + [addToken])
    }

    private var list: Command {
        command("list", "List the accounts.", options: [Self.search.spec]) { accounts, invocation in
            let words = try invocation[Self.search]
            let all = try await accounts.search(words ?? "", limit: .max).map(Summary.init)
            let none = words == nil ? "There are no accounts." : "No account matches."
            try invocation.finish(["accounts": all], text: all.isEmpty ? none : TextTable.render(all.map(\.row)))
        }
    }

    private var listRoles: Command {
        command("roles", "List the roles.") { accounts, invocation in
            let roles = try await accounts.roles()
            try invocation.finish(
                ["roles": roles.map(\.id)], text: TextTable.render(roles.map { [$0.id, $0.title[.english]] }))
        }
    }

    private var invite: Command {
        let options = [Self.roles.spec, Self.name.spec, Self.language.spec]
        return command(
            "invite", "Add an account, and print and mail its link.", options: options, operands: .one("EMAIL")
        ) { accounts, invocation in
            let email = try Self.address(in: invocation)
            let (account, link) = try await accounts.invite(
                email, name: invocation[Self.name] ?? email.description,
                language: invocation[Self.language] ?? Brand(invocation).language,
                roles: Self.roleNames(in: invocation), by: .operatorShell)
            try invocation.finish(
                ["email": email.description, "link": link], text: link ?? TextTable.render([Summary(account).row]))
        }
    }

    private var mail: Command {
        command("mail", "Print the mail that has not been sent.") { accounts, invocation in
            let waiting = try await accounts.outbox.waiting().map(\.mail)
            let texts = waiting.map {
                "To: \($0.recipient)\nSubject: \($0.subject)\n\n\($0.text)".split(
                    separator: "\n", omittingEmptySubsequences: false)
            }
            let text = texts.map { $0.map(\.printable).joined(separator: "\n") }.joined(separator: "\n\n")
            try invocation.finish(["mail": waiting], text: waiting.isEmpty ? "No mail is waiting." : text)
        }
    }

    private var changes: [Command] {
        [
            change("grant", "Give someone roles.", options: [Self.roles.spec]) {
                try await $0.changeRoles(adding: Self.roleNames(in: $2), of: $1.id, by: .operatorShell)
            },
            change("revoke", "Take roles away.", options: [Self.roles.spec]) { accounts, account, invocation in
                let (held, named) = (Set(account.roles.map(\.id)), try Self.roleNames(in: invocation))
                if let other = named.subtracting(held).first {
                    throw Failure("\(account.email) does not hold \(other.quoted)")
                }
                try await accounts.changeRoles(removing: named, of: account.id, by: .operatorShell)
            },
            change("set-password", "Set a password, read from standard input.") { accounts, account, _ in
                try await accounts.setPassword(Password(new: readLine() ?? ""), of: account.id, by: .operatorShell)
            },
            change("two-step-off", "Turn two-step sign-in off, for someone who lost their app.") {
                accounts, account, _ in
                try await accounts.turnOffCodes(of: account.id, by: .operatorShell)
            },
            change("sign-out", "End someone's sign-ins and tokens.") { accounts, account, _ in
                try await accounts.endAccess(of: account.id, by: .operatorShell)
            },
            change("disconnect", "Part an account from its single sign-on identity.") { accounts, account, _ in
                try await accounts.disconnect(account.id, by: .operatorShell)
            },
            change("remove", "Remove an account.") { accounts, account, _ in
                try await accounts.remove(account.id, by: .operatorShell)
            },
            command("reset", "Print and mail a link to choose a new password.", operands: .one("EMAIL")) {
                accounts, invocation in
                let link = try await accounts.sendPasswordLink(
                    to: Self.account(in: invocation, among: accounts).id, by: .operatorShell)
                try invocation.finish(["link": link], text: link)
            },
        ]
    }

    private var addToken: Command {
        let options = [Self.service.spec, Self.lifetime.spec]
        return command("add-token", "Make an API token for someone.", options: options, operands: .one("EMAIL")) {
            accounts, invocation in
            let token = try await accounts.makeToken(
                for: Self.account(in: invocation, among: accounts).id, name: "shell", service: invocation[Self.service],
                lasting: invocation[Self.lifetime], by: .operatorShell)
            try invocation.finish(["token": token], text: token)
        }
    }

    private func change(
        _ name: String, _ summary: String, options: [OptionSpec] = [],
        action: @escaping @Sendable (Accounts, Account, Invocation) async throws -> Void
    ) -> Command {
        command(name, summary, options: options, operands: .one("EMAIL")) { accounts, invocation in
            let account = try await Self.account(in: invocation, among: accounts)
            try await action(accounts, account, invocation)
            let after = try await accounts.account(account.email).map(Summary.init)
            try invocation.finish(["account": after], text: after.map { TextTable.render([$0.row]) } ?? "Removed.")
        }
    }

    private func command(
        _ name: String, _ summary: String, options: [OptionSpec] = [], operands: Command.Operands = .none,
        action: @escaping @Sendable (Accounts, Invocation) async throws -> Void
    ) -> Command {
        Command(name, summary, options: options + StoreLocation.options, operands: operands) { invocation in
            let accounts = try await AccountsService.open(invocation).accounts
            try await accounts.register(known)
            try await action(accounts, invocation)
        }
    }

    private static func address(in invocation: Invocation) throws(Failure) -> MailAddress {
        let text = invocation.operands.joined()
        guard let address = MailAddress(text) else { throw Failure("\(text.quoted) is not a mail address") }
        return address
    }

    private static func account(in invocation: Invocation, among accounts: Accounts) async throws -> Account {
        let address = try address(in: invocation)
        guard let account = try await accounts.account(address) else {
            throw Failure("\(address) has no account; invite them")
        }
        return account
    }

    private static func roleNames(in invocation: Invocation) throws -> Set<String> {
        Set(try invocation[roles].split { $0 == "," || $0.isWhitespace }.map(String.init))
    }
}
