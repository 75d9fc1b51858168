import CercaAccountsAPI
import CercaBase
import CercaHTTPTypes

/// Calls the tracking service as one member. Every call throws `ClientError`.
package struct TrackingClient: Sendable {
    let client: ServiceClient

    package init(_ client: ServiceClient) {
        self.client = client
    }

    package func membership() async throws -> Membership { try await client.get("tracking/api/me") }

    package func setSharing(_ isOn: Bool) async throws {
        try await client.perform("tracking/api/me/sharing", SharingSwitch(isOn: isOn))
    }

    /// For administrators.
    package func members(_ part: ListRequest) async throws -> Slice<Member> {
        try await client.get("tracking/api/admin/members", query: part.query)
    }

    // MARK: Check-ins and alerts

    /// Nil unless they are sharing one.
    package func position(of member: Int) async throws -> Fix? {
        let all: [LivePosition] = try await client.get(
            "tracking/api/positions", query: Form(["member": String(member)]))
        return all.first { $0.member == member }?.fix
    }

    package func places(_ part: ListRequest) async throws -> Slice<Place> {
        try await client.get("tracking/api/places", query: part.query)
    }

    package func address(latitude: Double, longitude: Double) async throws -> Address {
        try await client.post("tracking/api/addresses", AddressRequest(latitude: latitude, longitude: longitude))
    }

    package func checkIn(_ signal: NewSignal) async throws -> CheckIn {
        try await client.post("tracking/api/check-ins", signal)
    }

    package func checkIns(_ part: ListRequest) async throws -> Slice<CheckIn> {
        try await client.get("tracking/api/check-ins", query: part.query)
    }

    package func raiseSOS(_ signal: NewSignal) async throws { try await client.perform("tracking/api/sos", signal) }

    package func alerts(_ part: ListRequest) async throws -> Slice<Alert> {
        try await client.get("tracking/api/alerts", query: part.query)
    }

    package func acknowledge(alert id: Int) async throws {
        try await client.perform("tracking/api/admin/alerts/\(id)/acknowledge")
    }

    // MARK: Trips

    /// Those of the days up to `last`, or up to today.
    package func trips(of member: Int, upTo last: UTCDay?, page: Int) async throws -> TripList {
        let query = Form(["member": String(member), "to": last?.description ?? "", "page": String(page)])
        return try await client.get("tracking/api/trips", query: query)
    }

    package func detail(of trip: TripSummary) async throws -> TripDetail {
        try await client.get("tracking/api/trips/\(trip.member)/\(trip.id)")
    }
}
