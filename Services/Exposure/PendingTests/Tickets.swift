import CercaBase
import CercaCryptography
import CercaExposureAPI
import CercaServiceHost
import DP3T
import FoundationEssentials

/// Carries a patient's link from its scan to its form, through any sign-in, sealed and outside every address.
struct Tickets: Sendable {
    private struct Contents: Codable {
        let key: DayKey
        let id: UUID
        let expiresAt: Instant
    }

    static let cookieName = "cerca_scan"
    private static let lifetime = Duration.minutes(15)

    let context: ServiceContext
    let sealing: SealingKey

    func ticket(for link: PatientLink) throws -> String {
        let contents = Contents(key: link.key, id: link.id, expiresAt: context.clock.now + Self.lifetime)
        return sealing.seal(try JSON.encode(contents), context: "scan").base64URL
    }

    func link(in ticket: String) -> PatientLink? {
        guard let plain = [UInt8](base64URL: ticket).flatMap({ sealing.open($0, context: "scan") }),
            let contents = try? JSON.decode(Contents.self, from: plain), contents.expiresAt > context.clock.now
        else { return nil }
        return PatientLink(key: contents.key, id: contents.id)
    }

    /// With nil, it removes the cookie.
    func cookie(_ ticket: String?) -> String {
        let seconds = ticket == nil ? 0 : Self.lifetime.wholeSeconds
        return
            "\(Self.cookieName)=\(ticket ?? ""); Path=\(PendingTestPages.path); Max-Age=\(seconds); HttpOnly; SameSite=Lax"
            + (context.publicURL?.hasPrefix("https:") == true ? "; Secure" : "")
    }
}
