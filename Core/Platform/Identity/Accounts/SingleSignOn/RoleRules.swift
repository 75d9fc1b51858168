import CercaBase

/// Which roles follow from someone's attributes.
///
///     campus:health-officer if unit=health and kind=staff; campus:member if enrolment=*; never portal:editor
struct RoleRules: Sendable {
    private struct Rule: Sendable {
        let role: String
        /// All must hold. Nil for a rule that gives the role to nobody.
        let conditions: [(attribute: String, value: String)]?
    }

    private static let limit = 200

    private var rules: [Rule] = []

    init() {}

    init(_ text: String) throws(Failure) {
        let clauses = text.split { $0 == ";" || $0.isNewline }.map(\.trimmed).filter { !$0.isEmpty }
        guard clauses.count <= Self.limit else { throw Failure("there are more rules than the limit of \(Self.limit)") }
        for clause in clauses {
            guard let rule = Self.rule(clause) else {
                throw Failure(
                    "\(clause.quoted) is not a rule; write SERVICE:ROLE, SERVICE:ROLE if ATTRIBUTE=VALUE, "
                        + "or never SERVICE:ROLE, with semicolons between")
            }
            rules.append(rule)
        }
    }

    var namedRoles: Set<String> { Set(rules.map(\.role)) }

    /// A role that is for everyone stops being so once a rule names it.
    func roles(for assertion: Assertion, among known: [Role]) -> [Role] {
        known.filter { role in
            let own = rules.filter { $0.role == role.id }
            guard !own.isEmpty else { return role.isForEveryone == true }
            guard own.allSatisfy({ $0.conditions != nil }) else { return false }
            return own.contains { rule in
                (rule.conditions ?? []).allSatisfy { attribute, wanted in
                    assertion.values(of: [attribute]).contains { wanted == "*" || $0.lowercased() == wanted }
                }
            }
        }
    }

    private static func rule(_ clause: String) -> Rule? {
        let words = clause.split(maxSplits: 2, whereSeparator: \.isWhitespace).map(String.init)
        func isRole(_ word: String) -> Bool { word.split(separator: ":").count == 2 && !word.contains("=") }
        if words.count == 2, words[0] == "never", isRole(words[1]) { return Rule(role: words[1], conditions: nil) }
        guard let role = words.first, isRole(role) else { return nil }
        if words.count == 1 { return Rule(role: role, conditions: []) }
        guard words.count == 3, words[1] == "if" else { return nil }
        let pairs = words[2].split(separator: " and ").map { $0.split(separator: "=", maxSplits: 1).map(\.trimmed) }
        guard pairs.allSatisfy({ $0.count == 2 && !$0.contains("") }) else { return nil }
        return Rule(role: role, conditions: pairs.map { ($0[0], $0[1].lowercased()) })
    }
}
