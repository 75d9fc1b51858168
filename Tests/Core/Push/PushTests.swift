import CercaBase
import CercaHTTPServer
import CercaHTTPTypes
import CercaPush
import CercaStorage
import CercaSupport
import Testing

struct PushTests {
    private struct Note: Decodable {
        let topic, title, message: String
        let priority: Int
    }

    @Test(arguments: Engine.allCases)
    func `a push waits sealed, and goes once in each subscription's language`(engine: Engine) async throws {
        let fixture = try await PushFixture(engine)
        try await fixture.subscribe("ana", at: "/private-path?up=1")
        let topic = try await fixture.push.addTopic(for: "ana", in: .portuguese).name
        try await fixture.queue("stale", to: "ana", topic: "private topic")
        try await fixture.queue("private words", to: "ana", topic: "private topic")
        try await fixture.queue("cancelled", to: "ana", topic: "other")
        try await fixture.queue(String(repeating: "\"\u{1}😷", count: 3000), to: "ana", urgency: .high)
        try await fixture.queue(to: "nobody")
        try await fixture.service.database.write { try fixture.push.cancel(topic: "other", in: $0) }
        for value in try await fixture.service.database.dump().values.joined().joined() {
            let text = String(sqlValue: value) ?? [UInt8](sqlValue: value)?.text ?? ""
            #expect(!text.contains("private") && !text.contains(topic))
        }

        let requests = try await fixture.send()
        let pushes = requests.filter { $0.target == "/private-path?up=1" }
        #expect(pushes.map { $0.headers["Urgency"] } == ["high", "normal"])
        #expect(pushes.map { $0.headers["Topic"]?.count } == [nil, 32] && pushes.first?.headers["TTL"] == "86400")
        let posts = requests.filter { $0.path == "/" }
        let notes = try posts.map { try JSON.decode(Note.self, from: $0.body) }
        #expect(posts.allSatisfy { $0.headers["Authorization"] == "Bearer tk_invented" })
        #expect(notes.map(\.priority) == [5, 3] && notes.allSatisfy { $0.topic == topic && $0.title == "Notícia" })
        #expect(notes.first?.message.hasSuffix("…") == true && notes.last?.message == "private words")
        #expect(try await fixture.send(after: .hours(1)).isEmpty)
    }

    @Test(arguments: Engine.allCases)
    func `each answer is retried, dropped or ends the subscription as it should`(engine: Engine) async throws {
        let fixture = try await PushFixture(engine)
        let statuses = ["down": 503, "busy": 429, "gone": 410, "missing": 404, "large": 413]
        for (name, status) in statuses {
            let reply = Response(HTTPStatus(status), headers: status == 429 ? ["Retry-After": "600"] : [:])
            fixture.replies.withLock { $0["/" + name] = reply }
            try await fixture.subscribe(name)
            try await fixture.queue(to: name)
        }
        #expect(try await fixture.send().count == 5)
        #expect(try await [fixture.count("push_subscriptions"), fixture.count("push_messages")] == [3, 2])
        #expect(try await fixture.push.examine().map(\.isHealthy) == [false])
        #expect(try await fixture.send(after: .seconds(5)).map(\.path) == ["/down"])
        #expect(try await fixture.send(after: .seconds(9)).isEmpty)
        fixture.replies.withLock { $0["/busy"] = nil }
        #expect(try await fixture.send(after: .seconds(586)).map(\.path).sorted() == ["/busy", "/down"])
        #expect(try await fixture.push.examine().map(\.isHealthy) == [true])
        #expect(try await fixture.send(after: .days(1)).isEmpty)
        #expect(try await fixture.count("push_messages") == 0)
        _ = try await fixture.send(after: Push.retention)
        #expect(try await fixture.count("push_subscriptions") == 0)
    }

    @Test(arguments: Engine.allCases)
    func `an endpoint that hangs delays no other, and two senders double nothing`(engine: Engine) async throws {
        let fixture = try await PushFixture(engine)
        fixture.stalled.withLock { $0 = "/slow" }
        for name in ["slow", "ana"] { try await fixture.subscribe(name) }
        try await fixture.queue(to: "slow")
        let job = fixture.service.jobs[0]
        async let first: Void = job.run()
        try await waitUntil { fixture.received.current.count == 1 }
        try await fixture.queue(to: "ana")
        try await waitUntil { try await fixture.count("push_messages") == 1 }
        for _ in 0..<5 { try await fixture.queue(to: "ana") }
        _ = try await concurrently(3) { _ in try await job.run() }
        fixture.stalled.withLock { $0 = "" }
        try await first
        #expect(fixture.received.current.map(\.path) == ["/slow"] + repeatElement("/ana", count: 6))
    }

    @Test(arguments: Engine.allCases)
    func `people manage only their own subscriptions, within the limits`(engine: Engine) async throws {
        let fixture = try await PushFixture(engine)
        let (ana, beto) = try await (fixture.site.visitor(email: "ana@example.org"), fixture.site.visitor())
        let (api, nothing) = ("/alerts/api/me/push", [String: String]())
        #expect(try await ana.call(api + "/test", nothing).status == .conflict)
        let browser = PushFixture.browser(fixture.peer.url + "/shared")
        let first: PushSubscription = try await ana.json(api + "/browsers", browser)
        try await ana.json(api + "/browsers", browser, as: PushSubscription.self)
        #expect(try await ana.json(api, as: PushOverview.self).subscriptions.map(\.id) == [first.id])
        #expect(try await beto.call("\(api)/\(first.id)/remove", nothing).status == .notFound)
        #expect(try await ana.call(api + "/test", nothing).status == .ok)
        #expect(try await ana.call(api + "/test", nothing).status == .tooManyRequests)

        try await beto.json(api + "/browsers", browser, as: PushSubscription.self)
        #expect(try await fixture.send().isEmpty)
        #expect(try await beto.call("\(api)/\(first.id)/remove", nothing).status == .ok)
        let added = try await concurrently(12) { _ in try await ana.call(api + "/topics", nothing).status }
        #expect(added.count { $0 == .ok } == 10 && added.count { $0 == .conflict } == 2)
        try await fixture.service.database.write { try fixture.push.forget("ana@example.org", in: $0) }
        #expect(try await fixture.count("push_subscriptions") == 0)
    }

    /// Nothing is queued and no job runs, so none of these is ever called.
    @Test func `a subscription that cannot be used is refused, by its field`() async throws {
        let site = try await SiteFixture([AlertsService.self])
        let ana = try await site.visitor()
        let good = PushFixture.browser("https://push.example.org/a")
        let endpoints = [
            "", "http://push.example.org/a", "https://push.example.org", "https://u@push.example.org/a",
            "https://push.example.org/a b", "file:///a", "https://localhost/a", "http://127.0.0.1:1/a",
            "https://[::1]/a", "https://[::ffff:127.0.0.1]:1/a", "https://0x7f.1/a",
            good.endpoint + String(repeating: "a", count: 2000),
        ]
        let offCurve = ([4] + [UInt8](repeating: 1, count: 64)).base64URL
        let others = [
            ("keys.p256dh", BrowserSubscription(endpoint: good.endpoint, p256dh: offCurve, auth: good.keys.auth)),
            ("keys.auth", BrowserSubscription(endpoint: good.endpoint, p256dh: good.keys.p256dh, auth: "AAAA")),
        ]
        for (field, browser) in endpoints.map({ ("endpoint", PushFixture.browser($0)) }) + others {
            let reply = try await ana.call("/alerts/api/me/push/browsers", browser)
            #expect(reply.status == .badRequest && reply.text.contains(field + ": "), "\(browser.endpoint.prefix(50))")
        }
        #expect(try await ana.call("/alerts/api/me/push/browsers", good).status == .ok)
        #expect(try await ana.call("/alerts/api/me/push/topics", [0]).text.contains("--ntfy-url"))
    }
}
