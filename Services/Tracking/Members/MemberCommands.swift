import CercaBase
import CercaCommands
import CercaServiceHost
import CercaStorage
import CercaTableFlags
import CercaText
import CercaTrackingAPI

enum MemberCommands {
    private struct Added: Encodable {
        let id: Int
        let email: String
        let network: Int
        let code: String?
    }

    static let network = Option(
        "network", .integer(1...Int.max, name: "ID"), "Which network, for someone who is invited to several.")
    static let profileOptions = [name.spec, phone.spec, language.spec]

    private static let name = Option("name", .text("NAME"), "Their name. Default: the start of their address.")
    private static let phone = Option("phone", .text("NUMBER"), "Their phone number.")
    private static let language = Option<Language?>("language", .choice, "The language of their mail.")
    private static let administrator = Option(
        required: "admin", .text("EMAIL"), "An administrator of the network that they join.")
    private static let dryRun = Option(switch: "dry-run", "Check the table, and add nobody.")

    static let add = Command(
        "add-member", "Add someone to an administrator's network, and mail them a code.",
        options: [administrator.spec, network.spec] + profileOptions + StoreLocation.options, operands: .one("EMAIL")
    ) { invocation in
        let tracking = try await Tracking.open(invocation)
        let network = try await administeredNetwork(invocation, in: tracking)
        try finish(await Members(tracking).add(profile(in: invocation), to: network, by: "shell"), invocation)
    }

    static let importTable = Command(
        "import-members", "Add the people in a table to an administrator's network, and mail each a code.",
        details: "The columns are email and name, with surname, phone and language if you have them.",
        options: [administrator.spec, network.spec, dryRun.spec] + TableFlags.optionsWithoutZone
            + StoreLocation.options,
        operands: .one("FILE")
    ) { invocation in
        let tracking = try await Tracking.open(invocation)
        let network = try await administeredNetwork(invocation, in: tracking)
        let table = try TableFlags.read(invocation.operands[0], columns: MemberTable.columns, for: invocation) {
            try MemberTable($0, language: tracking.context.brand.language)
        }
        let isDryRun = try invocation[dryRun]
        let report = try await Members(tracking).add(table, to: network, isDryRun: isDryRun, by: "shell")
        for fault in report.faults { invocation.note(fault) }
        let counts = "\(report.accepted) new, \(report.duplicate) duplicate, \(report.rejected) rejected"
        try invocation.finish(
            report, text: "Read \(report.read.counting("row")): \(counts)." + (isDryRun ? " Nobody was added." : ""))
        if report.rejected > 0 { throw Failure("nobody was added; mend those rows and run this again") }
    }

    static let remove = Command(
        "remove-member", "Remove someone from their network, with their devices, tokens and history.",
        options: [network.spec] + StoreLocation.options, operands: .one("EMAIL")
    ) { invocation in
        let tracking = try await Tracking.open(invocation)
        let member = try await member(invocation.operands[0], for: invocation, in: tracking)
        try await Members(tracking).remove(member.id, from: member.networkID, by: .operatorShell)
        try invocation.finish(Deletion(), text: "Removed \(member.email).")
    }

    static func member(_ email: String, for invocation: Invocation, in tracking: Tracking) async throws -> Member {
        let network = try invocation[network]
        return try await tracking.database.read { try $0.member(email: email, network: network) }
    }

    static func profile(in invocation: Invocation) throws -> Profile {
        let email = invocation.operands[0]
        return try Profile(
            name: invocation[name] ?? MemberTable.name(from: email), email: email, phone: invocation[phone],
            language: invocation[language])
    }

    static func finish(_ invited: Members.Invited, _ invocation: Invocation) throws {
        let member = invited.member
        let next = invited.code.map { " They are being mailed the code \($0), to enter at \(Places.activation.path)." }
        try invocation.finish(
            Added(id: member.id, email: member.email, network: member.networkID, code: invited.code),
            text: "\(member.email) \(member.isAdministrator ? "administers" : "is in") network \(member.networkID)."
                + (next ?? ""))
    }

    private static func administeredNetwork(_ invocation: Invocation, in tracking: Tracking) async throws -> Int {
        let member = try await member(invocation[administrator], for: invocation, in: tracking)
        guard member.isAdministrator else { throw Failure("--admin: \(member.email) administers no network") }
        return member.networkID
    }
}
