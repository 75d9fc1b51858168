import CercaAccountsAPI
import CercaBase
import CercaHTTPTypes

/// Calls the campus service as one account. Every call throws `ClientError`.
package struct CampusClient: Sendable {
    private let client: ServiceClient

    package init(_ client: ServiceClient) {
        self.client = client
    }

    package func person() async throws -> Person { try await client.get("campus/api/me") }

    package func roles() async throws -> OwnRoles { try await client.get("campus/api/me/roles") }

    package func terms() async throws -> ConsentTerms { try await client.get("campus/api/me/terms") }

    package func setConsent(_ isGiven: Bool) async throws {
        try await client.perform(isGiven ? "campus/api/me/consent" : "campus/api/me/consent/withdraw")
    }

    // MARK: Stays

    package func doorway(code: String) async throws -> Doorway {
        try await client.get("campus/api/r/" + Self.segment(of: code))
    }

    package func checkIn(code: String) async throws -> Arrival {
        try await client.post("campus/api/me/check-in", CheckIn(code: code))
    }

    package func checkOut() async throws -> Stay? {
        try await client.post("campus/api/me/check-out", CheckOut(), as: FoundStay.self).stay
    }

    package func currentStay() async throws -> Stay? {
        try await client.get("campus/api/me/stays/current", as: FoundStay.self).stay
    }

    package func stays(_ part: ListRequest) async throws -> StayList {
        try await client.get("campus/api/me/stays", query: part.query)
    }

    package func rooms(_ part: ListRequest) async throws -> RoomList {
        try await client.get("campus/api/me/rooms", query: part.query)
    }

    package func add(_ visit: ForgottenVisit) async throws { try await client.perform("campus/api/me/stays", visit) }

    package func removeStay(_ id: Stay.ID) async throws { try await client.perform("campus/api/me/stays/\(id)/remove") }

    // MARK: Meetings

    package func meetings(_ part: ListRequest) async throws -> MeetingList {
        try await client.get("campus/api/me/encounters", query: part.query)
    }

    package func meetingCode() async throws -> ShownCode { try await client.get("campus/api/me/encounters/code") }

    package func owner(ofCode code: String) async throws -> CodeOwner {
        try await client.get("campus/api/e/" + Self.segment(of: code))
    }

    package func add(_ meeting: ScannedMeeting) async throws {
        try await client.perform("campus/api/me/encounters/scan", meeting)
    }

    package func removeMeeting(_ id: Meeting.ID) async throws {
        try await client.perform("campus/api/me/encounters/\(id)/remove")
    }

    // MARK: Health

    package func health() async throws -> HealthStatus { try await client.get("campus/api/me/health") }

    package func send(_ report: SymptomReport) async throws {
        try await client.perform("campus/api/me/health/checks", report)
    }

    package func send(_ sample: TestSample) async throws {
        try await client.perform("campus/api/me/health/results", sample)
    }

    package func pass() async throws -> DoorPass { try await client.get("campus/api/me/pass") }

    package func notices() async throws -> [HealthNotice] { try await client.get("campus/api/me/notices") }

    package func acknowledge(_ notice: HealthNotice.ID) async throws {
        try await client.perform("campus/api/me/notices/\(notice)/acknowledge")
    }

    // MARK: Staff

    package func checkPass(code: String) async throws -> DoorAnswer {
        try await client.post("campus/api/door/check", DoorQuestion(code: code))
    }

    package func queue(_ part: ListRequest) async throws -> WorkQueue {
        try await client.get("campus/api/office/queue", query: part.query)
    }

    package func contacts(ofCase id: Int, _ part: ListRequest) async throws -> ContactList {
        let query = Form(["case": String(id), "q": part.search, "page": String(part.page)])
        return try await client.get("campus/api/office/contacts", query: query)
    }

    /// A code may be given as the whole address in its QR code.
    private static func segment(of code: String) -> String {
        let last = code.split(separator: "/").last ?? ""
        let kept = last.filter { $0.isLetter || $0.isNumber }
        return kept.isEmpty ? "-" : String(kept).percentEncoded
    }
}
