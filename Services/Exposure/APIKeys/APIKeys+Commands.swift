import CercaBase
import CercaCommands
import CercaServiceHost

extension APIKeys {
    private static let role = Option<Role>(
        required: "role", .choice, "An admin key issues codes; a device key redeems them.")
    private static let name = Option("name", .text("NAME", limit: 100), "Whose it is, for the list.")

    static let addCommand = Command(
        "add-api-key", "Make a key for the verification API.",
        details: "The key is shown once. The store keeps only a keyed hash of it.",
        options: [role.spec, name.spec] + StoreLocation.options
    ) { invocation in
        let entry = try await ExposureService.open(invocation).apiKeys.add(
            invocation[role], name: invocation[name] ?? "")
        try invocation.finish(entry, text: entry.key ?? "")
    }

    static let listCommand = Command("api-keys", "List the API keys.", options: StoreLocation.options) { invocation in
        let entries = try await ExposureService.open(invocation).apiKeys.all()
        let rows = entries.map { [$0.id, $0.role, $0.createdAt.day.description, $0.name] }
        let table = TextTable.render([["ID", "ROLE", "MADE", "NAME"]] + rows)
        try invocation.finish(["keys": entries], text: rows.isEmpty ? "There are none; add-api-key makes one." : table)
    }

    static let revokeCommand = Command(
        "revoke-api-key", "Stop an API key from working.", options: StoreLocation.options, operands: .one("ID")
    ) { invocation in
        try await ExposureService.open(invocation).apiKeys.revoke(id: invocation.operands[0])
        try invocation.finish(["revoked": invocation.operands[0]], text: "It no longer works.")
    }
}
