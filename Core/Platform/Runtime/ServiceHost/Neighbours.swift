import CercaCommands
import CercaPages
import CercaText

/// The services that answer at the same public address from other processes, so that the pages can lead to them.
package struct Neighbours {
    package static let names = ["exposure", "campus", "tracking", "portal"]
    package static let option = Option(
        "services", .services, "Every service at the public address, when they run apart. The menus lead to them."
    ).setting

    private static let menus = [
        "campus": Link(Phrase(en: "My campus", es: "Mi campus", pt: "Meu campus"), "/campus"),
        "tracking": Link(Phrase(en: "My network", es: "Mi red", pt: "Minha rede"), "/tracking"),
    ]
    private static let footers = [
        "portal": Link(Phrase(en: "Privacy", es: "Privacidad", pt: "Privacidade"), "/privacy")
    ]

    package let menu: [Link]
    package let footer: [Link]

    /// The links of the services in this process and of their neighbours, in the order that one process has them.
    package init(of own: [any Service], invocation: Invocation) throws {
        let ownNames = own.map { type(of: $0).name }
        let others = try Self.names.filter {
            try invocation[Self.option]?.contains($0) == true && !ownNames.contains($0)
        }
        func place(_ name: String) -> Int { Self.names.firstIndex(of: name) ?? Self.names.count }
        func links(_ ownLinks: [[Link]], _ table: [String: Link]) -> [Link] {
            let all = Array(zip(ownNames, ownLinks)) + others.map { ($0, table[$0].map { [$0] } ?? []) }
            return all.sorted { place($0.0) < place($1.0) }.flatMap(\.1)
        }
        menu = links(own.map(\.menu), Self.menus)
        footer = links(own.map(\.footer), Self.footers)
    }
}

extension ValueKind<Set<String>> {
    fileprivate static let services = ValueKind("LIST", rule: "a list of exposure, campus, tracking and portal") {
        text in
        let names = Set(text.split { $0 == "," || $0.isWhitespace }.map(String.init))
        return !names.isEmpty && names.isSubset(of: Neighbours.names) ? names : nil
    }
}
