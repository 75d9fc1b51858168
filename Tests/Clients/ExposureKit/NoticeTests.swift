import CercaHTTPTypes
import CercaSupport
import ExposureKit
import Testing

struct NoticeTests {
    @Test func `nothing is fetched before consent`() async throws {
        let scene = try await Scene()
        try await scene.device.setAuthorized(false)
        let before = scene.relay.requests.current.count
        for _ in 0..<20 {
            scene.clock.advance(by: .days(3))
            try await scene.device.performDueWork()
        }
        #expect(scene.relay.requests.current.count == before)
    }

    @Test func `a date that leaps ahead offline deletes nothing until it has held for a day`() async throws {
        let scene = try await Scene()
        try await scene.stage.meet(scene.device, scene.stage.device(), minutes: 3)
        try await scene.device.performDueWork()
        scene.relay.inject(at: "") { _, reply in reply.status = .serviceUnavailable }
        let start = scene.clock.now
        for (hours, isKept) in [(720, true), (1, true), (744, true), (767, true), (768, false)] {
            scene.clock.set(to: start + .hours(hours))
            try await scene.device.performDueWork()
            let status = try await scene.device.status()
            #expect((status.sightings + status.contacts > 0) == isKept, "\(hours)")
        }
    }

    @Test func `reminders come after 2 and 7 days and every 6, and a sync restarts them`() async throws {
        let scene = try await Scene()
        func pass(days: Int) async throws -> [Int: [Notice]] {
            var seen: [Int: [Notice]] = [:]
            for day in 1...days {
                scene.clock.advance(by: .days(1))
                for notice in try await scene.device.dueNotices() {
                    seen[day, default: []].append(notice)
                    try await scene.device.markShown(notice)
                }
            }
            return seen
        }
        let (two, seven, six) = ([Notice.notChecked(days: 2)], [Notice.notChecked(days: 7)], [Notice.rememberToReport])
        #expect(try await pass(days: 13) == [2: two, 6: six, 7: seven, 12: six])
        try await scene.device.sync()
        #expect(try await pass(days: 6) == [2: two, 6: six])
        try await scene.device.setAuthorized(false)
        #expect(try await pass(days: 7) == [:])
    }

    @Test(arguments: ExposureProtocol.allCases)
    func `an exposure is due until it is shown or seen`(kind: ExposureProtocol) async throws {
        let scene = try await Scene(kind)
        for settle in [scene.device.markShown, { _ in try await scene.device.acknowledgeExposures() }] {
            let day = scene.today
            try await scene.meetCase(minutes: 30)
            scene.stage.awaitPublication()
            try await scene.device.sync()
            #expect(try await scene.reopen().dueNotices() == [.exposure([day])])
            try await settle(.exposure([day]))
            scene.clock.advance(by: .days(1))
            try await scene.device.performDueWork()
            #expect(try await scene.device.dueNotices() == [])
        }
    }
}
