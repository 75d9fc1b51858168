import CercaAccounts
import CercaBase
import CercaExposure
import CercaExposureAPI
import CercaHTTPClient
import CercaHTTPTypes
import CercaStorage
import CercaSupport
import DP3T
import FoundationEssentials
import Testing

/// The health console, with a member of staff signed in.
struct Clinic {
    let site: SiteFixture
    let staff: Visitor
    let database: Database

    init(_ engine: Engine = .sqlite, flags: [String] = []) async throws {
        site = try await SiteFixture([ExposureService.self], on: engine, flags: ["--upload-delay", "0"] + flags)
        staff = try await site.visitor(.healthStaff)
        database = try site.store.open("exposure")
    }

    var today: UTCDay { site.clock.now.day }

    func newLink(daysAgo: Int = 5) -> PatientLink {
        PatientLink(key: DayKey(day: today.advanced(by: -daysAgo)), id: UUID())
    }

    /// The ticket in the form that the last scan leads to.
    func ticket() async throws -> String? {
        try await staff.get("/admin/console/tests/new").text.firstMatch(of: /name="ticket" value="(.*?)"/).map {
            String($0.1)
        }
    }

    func submit(_ link: PatientLink, name: String = "Ana Núñez", test: String = "LAB-7741") async throws
        -> HTTPClient.Reply
    {
        try await staff.get(link.url(at: ""))
        return try await staff.post("/admin/console/tests/new", ["ticket": ticket() ?? "", "name": name, "test": test])
    }

    /// Gives the path of the test's page.
    func register(_ link: PatientLink, name: String = "Ana Núñez", test: String = "LAB-7741") async throws -> String {
        try #require(await submit(link, name: name, test: test).location)
    }

    @discardableResult
    func decide(_ path: String, _ result: String = "positive") async throws -> HTTPStatus {
        try await staff.post(path + "/result", ["result": result]).status
    }

    func issue(reference: String = "") async throws -> (digits: String, path: String) {
        let page = try await staff.post(
            "/admin/console/codes/new", ["result": "confirmed", "onset": today.description, "reference": reference]
        ).text
        let digits = try #require(page.firstMatch(of: /data-copy="(.*?)"/)).1.filter(\.isNumber)
        return (String(digits), String(try #require(page.firstMatch(of: /\/admin\/console\/codes\/[0-9a-f\-]{36}/)).0))
    }

    @discardableResult
    func upload(_ key: DayKey, code: String) async throws -> HTTPStatus {
        let body = #"{"key": "\#(key.bytes.base64)", "keyDate": "\#(key.day)", "authData": "\#(code)"}"#
        return try await site.stranger().send("/v1/exposed", headers: ["User-Agent": "test"], body: Array(body.utf8))
            .status
    }

    /// The keys of the next batch, once it is out.
    func release() async throws -> [DayKey] {
        let release = ReleaseTime(after: site.clock.now)
        site.clock.set(to: release.instant + .minutes(1))
        return try await Batch(protobuf: site.stranger().get("/v1/exposed/\(release.milliseconds)").body).keys
    }

    /// Another sign-in, for when the clock has outrun the first.
    func later(by time: Duration) async throws -> Visitor {
        site.clock.advance(by: time)
        return try await site.visitor(.healthStaff)
    }

    /// Whether the store holds any of these in the clear.
    func holds(_ secrets: [[UInt8]]) async throws -> Bool {
        let stored = try await database.dump().values.joined().joined().flatMap {
            [UInt8](sqlValue: $0) ?? Array("\($0)".lowercased().utf8)
        }
        return secrets.contains { stored.contains($0) || stored.contains(Array($0.text.lowercased().utf8)) }
    }

    func actions() async throws -> [String] {
        try await database.read { try $0.values("SELECT action FROM audit ORDER BY id", as: String.self) }
    }
}
