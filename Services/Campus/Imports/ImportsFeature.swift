import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaCommands
import CercaStorage

/// Files from the registrar, the doors and the laboratory.
struct ImportsFeature: Feature {
    static let migration = Uploads.migration
    static let commands = [ImportCommand.group]

    private let campus: Campus
    private let uploads: Uploads

    init(_ campus: Campus, invocation: Invocation) throws {
        uploads = Uploads(importer: Importer(campus, stayLimit: try invocation[StaysFeature.limitOption]))
        self.campus = campus
    }

    func addPages(to routes: inout SiteRoutes) {
        ImportPages(uploads: uploads).add(to: &routes)
        for kind in GroupKind.allCases { GroupPages(groups: Groups(campus: campus, kind: kind)).add(to: &routes) }
        ImportsAPI(importer: uploads.importer).add(to: &routes)
    }

    func copy(of person: Person, in transaction: Transaction) throws -> [String: any Encodable & Sendable] {
        func own(_ kind: GroupKind) throws -> [GroupMember] {
            try Groups(campus: campus, kind: kind).memberships(
                where: "id = \(person.id) ORDER BY place", in: transaction)
        }
        return try ["enrolments": own(.courses), "residences": own(.residences)]
    }

    /// A row is kept for the retention after its last day or its import, whichever is later, or else for a year.
    func removeExpired(in transaction: Transaction) throws {
        let oldest = campus.now - campus.retention
        for table: SQL in ["lessons", "enrolments", "residences"] {
            try transaction.execute(
                """
                DELETE FROM \(table) WHERE (last_day < \(campus.time.day(of: oldest)) AND kept_from <= \(oldest))
                    OR (last_day IS NULL AND kept_from <= \(campus.now - .days(365)))
                """)
        }
        try uploads.removeExpired(in: transaction)
    }
}
