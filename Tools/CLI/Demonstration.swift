import CercaAccounts
import CercaBase
import CercaCampus
import CercaCampusDemo
import CercaDemo
import CercaExposure
import CercaPortal
import CercaServiceHost
import CercaTracking
import CercaTrackingDemo

/// Every service's invented data.
struct Demonstration {
    let signIns: SampleAccounts
    let exposure: SampleData
    let campus: SampleCampus
    let network: SampleNetwork

    init(addingTo host: Host) async throws {
        let (exposure, portal): (ExposureService, PortalService) = try (host.service(), host.service())
        let (accounts, campus) = (host.site.accounts, try (host.service() as CampusService).campus)
        let tracking = try (host.service() as TrackingService).tracking
        if try await !SampleAccounts.exist(in: accounts) {
            guard try await accounts.search(limit: 1).isEmpty, try await SampleData.isUnused(exposure),
                try await SampleCampus.isUnused(campus), try await SampleNetwork.isUnused(tracking)
            else {
                throw Failure("this store has real accounts, people or codes; give --demo a --data folder of its own")
            }
        }
        let now = SystemClock().now
        signIns = try await SampleAccounts(addingTo: accounts)
        self.exposure = try await SampleData(addingTo: exposure, now: now)
        self.campus = try await SampleCampus(addingTo: campus, member: SampleAccounts.email(of: .campusMember))
        network = try await SampleNetwork(
            addingTo: tracking, administrator: SampleAccounts.email(of: .networkAdministrator),
            member: SampleAccounts.email(of: .networkMember))
        try await SampleSite.add(to: portal)
        try await SampleMap.add(to: portal.caseMap, today: now.day)
    }

    /// `url` is the one in links, and `listening` the one that this process answers at.
    func guides(url: String, listening: String) -> [String] {
        [exposure.guide(url: listening), campus.guide(url: url), network.guide(url: url), signIns.guide(url: url)]
    }
}
