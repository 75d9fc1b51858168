import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaCommands
import CercaPages
import CercaStorage

/// Patient status: profiles, cases, results, restrictions and the pass.
struct HealthFeature: Feature {
    private static let phoneOption = Option(
        "campus-health-phone", .text("PHONE"), "The health office's number, for members. Default: the hotline."
    ).setting

    static let options = [phoneOption.spec] + ExposureCodes.options

    let exposureCodes: ExposureCodes
    private let campus: Campus
    private let own: OwnHealth

    init(_ campus: Campus, invocation: Invocation) throws {
        self.campus = campus
        own = OwnHealth(campus: campus, phone: try invocation[Self.phoneOption] ?? campus.context.brand.hotline)
        exposureCodes = try ExposureCodes(campus, invocation: invocation)
    }

    func addPages(to routes: inout SiteRoutes) {
        let (records, passes) = (HealthRecords(campus), Passes(campus, accounts: routes.site.accounts))
        routes.mount(HealthHTML.assets.routes)
        OwnHealthPages(own: own).add(to: &routes)
        OwnHealthAPI(own: own).add(to: &routes)
        RecordPages(records: records).add(to: &routes)
        RecordAPI(records: records).add(to: &routes)
        CaseListPages(records: records).add(to: &routes)
        CasePages(records: records, codes: exposureCodes).add(to: &routes)
        CaseAPI(records: records, codes: exposureCodes).add(to: &routes)
        ResultPages(records: records).add(to: &routes)
        ResultAPI(records: records).add(to: &routes)
        ProfilePages(campus: campus).add(to: &routes)
        ProfileAPI(campus: campus).add(to: &routes)
        PassRoutes(passes: passes).add(to: &routes)
    }

    func homeCard(for person: Person) async throws -> HTML {
        OwnHealthPages.card(try await own.status(of: person.id), isOnHomePage: true)
    }

    func copy(of person: Person, in transaction: Transaction) throws -> [String: any Encodable & Sendable] {
        ["health": try own.record(of: person, in: transaction)]
    }

    func removeExpired(in transaction: Transaction) throws {
        try HealthRetention(campus: campus).removeExpired(in: transaction)
    }

    func examine() async throws -> [Finding] {
        let profile = try await campus.database.read { try Profiles(campus).profile(nil, in: $0) }
        let waiting: Int = try await campus.database.read {
            try $0.value("SELECT count(*) FROM results WHERE state = 'waiting'")
        }
        return [
            Finding("disease profile", isHealthy: true, profile.rules.name.printable),
            Finding("results that match nobody", isHealthy: true, "\(waiting) waiting"),
            await exposureCodes.examine(),
        ]
    }
}
