import CercaSupport
import ExposureKit
import Foundation
import Testing

struct PatientLinkTests {
    private func isFollowed(_ device: ExposureManager, by link: PatientLink, on day: UTCDay) async throws -> Bool {
        try await link.key.advanced(to: day).ephIDs.map(\.bytes).contains(#require(device.beacon()).payload)
    }

    @Test(arguments: [(9, 5), (2, 2)])
    func `the link holds the key of five days back, or the first`(age: Int, back: Int) async throws {
        let scene = try await Scene()
        scene.clock.advance(by: .days(age))
        let link = try await scene.device.patientLink()
        #expect(link.key.day == scene.today.advanced(by: -back))
        #expect(try await isFollowed(scene.device, by: link, on: scene.today))
        #expect(try await scene.reopen().patientLink() == link)
    }

    @Test func `after a negative result the link is useless, and a report sends both chains`() async throws {
        let scene = try await Scene()
        let (early, late) = try await (scene.stage.device(), scene.stage.device())
        try await scene.stage.meet(scene.device, early, minutes: 30)
        let link = try await scene.device.patientLink()
        try await scene.device.renewKeys()
        #expect(try await !isFollowed(scene.device, by: link, on: scene.today))
        try await scene.stage.meet(scene.device, late, minutes: 30)
        scene.clock.advance(by: .days(1))
        #expect(try await !isFollowed(scene.device, by: link, on: scene.today))
        #expect(try await scene.device.patientLink().id != link.id)

        try await scene.device.report(code: scene.code(), onset: scene.today.advanced(by: -14))
        #expect(scene.relay.requests.current.filter { !$0.body.isEmpty }.map(\.path) == ["v1/exposedlist"])
        #expect(try await scene.service.releasedKeys().count == 2)
        for friend in [early, late] { #expect(try await friend.sync().newExposureDays.count == 1) }
    }

    @Test func `the chain is renewed 14 days after the link was first shown`() async throws {
        let scene = try await Scene()
        let link = try await scene.device.patientLink()
        #expect(try await scene.device.status().keyRenewal == scene.clock.now + .days(14))
        scene.clock.advance(by: .days(14) - .minutes(1))
        _ = try await scene.device.patientLink()
        #expect(try await isFollowed(scene.device, by: link, on: scene.today))
        scene.clock.advance(by: .minutes(1))
        #expect(try await !isFollowed(scene.device, by: link, on: scene.today))
        #expect(try await scene.device.status().keyRenewal == nil)
    }

    @Test func `a clock that is set back does not bring the shown chain back`() async throws {
        let scene = try await Scene()
        scene.clock.advance(by: .days(3))
        let link = try await scene.device.patientLink()
        try await scene.device.renewKeys()
        scene.clock.advance(by: .days(-1))
        #expect(try await !isFollowed(scene.device, by: link, on: scene.today))
    }

    @Test(arguments: [-400, -2, 365])
    func `a clock that was briefly wrong changes neither the link nor when it is renewed`(days: Int) async throws {
        let scene = try await Scene()
        let wrong = try await scene.reopen(clock: SimulatedClock(scene.clock.now + .days(days)))
        let sent = try #require(await scene.device.beacon()).payload
        if days > 0 { _ = try await wrong.patientLink() } else { _ = try await wrong.beacon() }
        let link = try await scene.device.patientLink()
        #expect(link.key.day == scene.today && link.key.ephIDs.map(\.bytes).contains(sent))
        #expect(try await scene.device.status().keyRenewal == scene.clock.now + .days(14))
    }

    @Test func `a device notices that its link's key was published`() async throws {
        let scene = try await Scene()
        scene.clock.advance(by: .days(7))
        let upload = try await KeyUpload(keys: [scene.device.patientLink().key], code: scene.code())
        try await ExposureClient(url: scene.relay.url, trusting: [scene.service.publicKey], clock: scene.clock)
            .upload(upload)
        scene.stage.awaitRelease()
        try await scene.device.sync()
        let status = try await scene.device.status()
        #expect(status.state == .infected && !status.isTracing && status.keyRenewal == nil)
        #expect(try await scene.device.dueNotices() == [.published])
    }

    @Test func `there is no link under GAEN`() async throws {
        let scene = try await Scene(.gaen)
        await #expect(throws: DeviceError.needsDP3T) { try await scene.device.patientLink() }
    }

    @Test func `a link is percent-encoded, and read in the original's spellings too`() throws {
        let key = try #require(
            DayKey(day: UTCDay(number: 20_000), bytes: [0xFB, 0xFF] + [UInt8](repeating: 0, count: 30)))
        let link = PatientLink(key: key, id: UUID())
        let (zeros, rest) = (String(repeating: "A", count: 40), "=1728000000000&uuid=\(link.id)")
        let url = link.url(at: "https://a.example")
        #expect(url == "https://a.example/admin/console/newrecord?key=%2B%2F8\(zeros)%3D&dateKey\(rest)")
        for spelling in [url, "newRecord?key=+/8\(zeros)=&datekey\(rest)", "?key= /8\(zeros)=%0A&dateKey\(rest)\n"] {
            #expect(try PatientLink(spelling) == link)
        }
        for broken in ["", "?key=AAAA&dateKey\(rest)", url + "0", url.replacing("=1728", with: "=x")] {
            let error = #expect(throws: Failure.self) { try PatientLink(broken) }
            #expect(error?.description.contains(zeros) == false)
        }
    }
}
