import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaHTTPTypes
import CercaPages
import CercaStorage
import CercaText

/// The disease profiles: those that are shipped, and the officers' own.
package struct Profiles: Sendable {
    static let limit = 100

    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// The one in use first.
    package func all(in transaction: Transaction) throws -> [DiseaseProfile] {
        try transaction.rows("SELECT * FROM profiles ORDER BY is_in_use DESC, name, id").map(Self.profile)
    }

    /// With nil, the one in use.
    package func profile(_ id: String?, in transaction: Transaction) throws -> DiseaseProfile {
        let condition: SQL = id.map { "id = \($0)" } ?? "is_in_use"
        let isStorable = id?.utf8.contains(0) != true
        guard isStorable, let row = try transaction.rows("SELECT * FROM profiles WHERE \(condition)").first else {
            let message = Phrase(
                en: "No disease profile has that id. They are listed at \(Places.profiles.path).",
                es: "Ningún perfil de enfermedad tiene ese id. La lista está en \(Places.profiles.path).",
                pt: "Nenhum perfil de doença tem esse id. A lista está em \(Places.profiles.path).")
            throw Mistake(message, field: "profile", status: .notFound)
        }
        return try Self.profile(row)
    }

    @discardableResult
    package func add(_ rules: DiseaseRules, by actor: Actor, in transaction: Transaction) throws -> DiseaseProfile {
        try transaction.lock("tracing")
        try rules.check()
        let others = try all(in: transaction)
        try requireNewName(rules, among: others)
        guard others.count < Self.limit else {
            let message = Phrase(
                en: "There are already \(Self.limit) profiles, which is the limit. Edit one instead.",
                es: "Ya hay \(Self.limit) perfiles, que es el límite. Edita uno de ellos.",
                pt: "Já há \(Self.limit) perfis, que é o limite. Edite um deles.")
            throw Mistake(message, status: .conflict)
        }
        let id = Self.id(for: rules.name, among: Set(others.map(\.id)))
        try transaction.execute(
            "INSERT INTO profiles (id, name, disease, quarantine_days, is_in_use) VALUES (\(id), '', '', 0, FALSE)")
        return try store(rules, as: id, by: actor, in: transaction)
    }

    /// Every case under the profile gets its dates and contacts anew.
    @discardableResult
    package func change(_ id: String, to rules: DiseaseRules, by actor: Actor, in transaction: Transaction) throws
        -> DiseaseProfile
    {
        try transaction.lock("tracing")
        let old = try profile(id, in: transaction)
        guard !old.isShipped else {
            let message = Phrase(
                en: "A profile that comes with the service cannot be changed. Copy it, and change the copy.",
                es: "Un perfil que viene con el servicio no se puede cambiar. Cópialo y cambia la copia.",
                pt: "Um perfil que vem com o serviço não pode ser alterado. Copie-o e altere a cópia.")
            throw Mistake(message, status: .conflict)
        }
        try rules.check()
        try requireNewName(rules, among: all(in: transaction).filter { $0.id != id })
        let changed = try store(rules, as: id, by: actor, in: transaction)
        for number in try transaction.values("SELECT id FROM cases WHERE profile_id = \(id)", as: Int.self) {
            try Cases(campus).derive(number, log: HealthLog(campus, officer: actor), in: transaction)
            if rules.quarantineDays != old.rules.quarantineDays {
                try Contacts(campus).settle(case: number, in: transaction)
            }
        }
        return changed
    }

    /// For new cases. Those that exist keep theirs.
    @discardableResult
    package func use(_ id: String, by actor: Actor, in transaction: Transaction) throws -> DiseaseProfile {
        try transaction.lock("tracing")
        _ = try profile(id, in: transaction)
        try transaction.execute("UPDATE profiles SET is_in_use = (id = \(id))")
        try campus.audit.record(HealthLog.Act.profile.phrase, by: actor.name, about: id, in: transaction)
        return try profile(id, in: transaction)
    }

    private func store(_ rules: DiseaseRules, as id: String, by actor: Actor, in transaction: Transaction) throws
        -> DiseaseProfile
    {
        try transaction.execute(
            """
            UPDATE profiles SET name = \(rules.name.trimmed), disease = \(rules.disease.trimmed.folded),
                quarantine_days = \(rules.quarantineDays), rules = \(JSON.encode(rules).text)
            WHERE id = \(id)
            """)
        try campus.audit.record(HealthLog.Act.profile.phrase, by: actor.name, about: id, in: transaction)
        return try profile(id, in: transaction)
    }

    private func requireNewName(_ rules: DiseaseRules, among others: [DiseaseProfile]) throws(Mistake) {
        guard others.contains(where: { $0.rules.name.trimmed.folded == rules.name.trimmed.folded }) else { return }
        let message = Phrase(
            en: "Another profile has this name. Choose a different one.",
            es: "Otro perfil tiene este nombre. Elige otro.",
            pt: "Outro perfil tem este nome. Escolha outro.")
        throw Mistake(message, field: "name", status: .conflict)
    }

    /// Such as `measles-2026`, which a file of results can name.
    private static func id(for name: String, among taken: Set<String>) -> String {
        let words = name.folded.split { !($0.isASCII && ($0.isLetter || $0.isNumber)) }
        let stem = words.isEmpty ? "profile" : String(words.joined(separator: "-").prefix(40))
        var (id, copy) = (stem, 1)
        while taken.contains(id) || id == "new" {
            copy += 1
            id = "\(stem)-\(copy)"
        }
        return id
    }

    private static func profile(_ row: Row) throws -> DiseaseProfile {
        let id: String = try row.get("id")
        let shipped = DiseaseRules.shipped[id]
        return try DiseaseProfile(
            id: id, rules: shipped ?? row.document("rules"), isShipped: shipped != nil, isInUse: row.get("is_in_use"))
    }
}
