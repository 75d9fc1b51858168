import CercaBase
import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes
import CercaSupport
import Testing

struct AddressRuleTests {
    @Test func `only hosts on the internet are public, however they are written`() {
        let closed = [
            "0.0.0.0", "10.1.2.3", "100.64.0.1", "127.0.0.1", "169.254.1.1", "172.31.255.255", "192.168.0.1",
            "198.19.0.1", "224.0.0.1", "255.255.255.255", "::", "::1", "::10.0.0.1", "::ffff:10.0.0.1",
            "64:ff9b::10.0.0.1",
            "64:ff9b:1::1", "2001::1", "2001:db8::1", "2002:a00:1::", "fc00::1", "fe80::1", "fec0::1", "ff02::1",
        ]
        let open = ["11.0.0.1", "100.128.0.1", "172.32.0.1", "::ffff:11.0.0.1", "64:ff9b::11.0.0.1", "2600::1"]
        #expect(closed.filter { IPAddress($0)?.isPublic != false } == [])
        #expect(open.filter { IPAddress($0)?.isPublic != true } == [])
    }

    @Test func `the rule is asked about the address that a name leads to`() async throws {
        let calls = Locked(0)
        var routes = Routes()
        routes.get("", as: .anyone) { _ in
            calls.withLock { $0 += 1 }
            return .text("here")
        }
        let server = try HTTPServer(routes, on: .loopback())
        for host in ["localhost", "127.0.0.1", "[::ffff:127.0.0.1]"] {
            let request = try HTTPClient.Request(ServerURL("http://\(host):\(server.address.port)"), "")
            let failure = await #expect(throws: Failure.self) { try await HTTPClient { $0.isPublic }.send(request) }
            #expect(failure?.description.contains("not allowed") == true)
        }
        #expect(calls.current == 0)
        let request = try HTTPClient.Request(ServerURL("http://localhost:\(server.address.port)"), "")
        #expect(try await HTTPClient { $0 == .loopback }.send(request).text == "here")
        await server.stop()
    }
}
