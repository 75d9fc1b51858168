import CercaBase
import CercaFuzzKit
import CercaHTTPTypes
import Glibc

@testable import CercaHTTPServer

private let folder = "Core/Platform/Web/HTTPServer"

private let requests = [
    "GET /a/%C3%B1?x=1&y=%20 HTTP/1.1\r\nHost: h\r\nCookie: a=1; b=2\r\nX-Forwarded-For: 192.0.2.1, ::1\r\n"
        + "If-None-Match: \"v\"\r\nConnection: close\r\n\r\n",
    "POST /a/b HTTP/1.1\r\nHost: h\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 3\r\n"
        + "Connection: close\r\n\r\na=1",
    "POST /a/b HTTP/1.1\r\nHost: h\r\nContent-Type: multipart/form-data; boundary=\"B\"\r\nConnection: close\r\n"
        + "Content-Length: \(multipartSeed.utf8.count)\r\n\r\n\(multipartSeed)",
    "POST /a/b HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n3\r\na=1\r\n0\r\n\r\n",
]

private func readAll(of request: Request) throws -> Response {
    _ = (request.path, request.cookie("b"), try request.query(), try request.form())
    return Response.text("read").with("ETag", "\"v\"").unlessUnchanged(since: request)
}

private let proxies = ["127.0.0.1", "::1"].compactMap(IPNetwork.init)

/// The real server, on a socket in the scratch folder.
private let running = Result {
    var routes = Routes()
    routes.get("a/:name", as: .anyone) { try readAll(of: $0) }
    routes.post("a/:name", as: .anyone, bodyLimit: 400, admission: { _ in nil }, { try readAll(of: $0) })
    routes.get("events", as: .anyone) { _ in .events { $0(ServerEvent(name: "a", data: "b")) } }
    var settings = HTTPServer.Settings()
    (settings.trustedProxies, settings.requestDeadline) = (proxies, .seconds(10))
    let path = try scratchFolder.get().path("server")
    return (server: try HTTPServer(routes, unixSocket: path, settings: settings), address: UnixAddress(path))
}

/// What the server says until it hangs up, or for as long as it is worth waiting.
private func reply(to request: [UInt8]) throws -> [UInt8] {
    let connection = socket(AF_UNIX, Int32(SOCK_STREAM.rawValue), 0)
    defer { close(connection) }
    let outcome = try running.get().address.withSocketAddress { connect(connection, $0, $1) }
    require(outcome == 0, "the server still takes connections")
    send(connection, request, request.count, Int32(MSG_NOSIGNAL))
    let patience: Int32 = requests.contains(request.text) ? 60_000 : 5
    var (received, chunk) = ([UInt8](), [UInt8](repeating: 0, count: 4096))
    var watched = pollfd(fd: connection, events: Int16(POLLIN), revents: 0)
    while true {
        let ready = poll(&watched, 1, patience)
        // libFuzzer's timer interrupts the wait.
        if ready < 0, errno == EINTR { continue }
        let count = ready > 0 ? recv(connection, &chunk, chunk.count, 0) : 0
        guard count > 0 else { return received }
        received += chunk.prefix(count)
    }
}

let serverTargets: [FuzzTarget] = [
    FuzzTarget(
        "request-head",
        sources: [
            "\(folder)/RequestHead.swift", "\(folder)/Request.swift", "Core/Platform/Web/HTTPTypes/HTTPHeaders.swift",
        ],
        texts: requests
    ) { input in
        let gap = try accepted(input[...].find("\r\n\r\n".bytes))
        let lines = input[..<gap.lowerBound].split(separator: UInt8(ascii: "\n"))
        let words = try accepted(lines.first).split { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: "\r") }.map(\.text)
        try accepted(words.dropFirst(2).first)
        let headers: HTTPHeaders = lines.dropFirst().reduce(into: [:]) { $0.add(line: $1) }
        let head = try RequestHead(method: words[0], target: words[1], version: words[2], headers: headers)
        let framings = headers.all("Content-Length") + headers.all("Transfer-Encoding")
        require(framings.count <= 1 && head.declaredLength ?? 0 >= 0, "the body has one framing")
        require(head.client(peer: .loopback, trusting: []) == .loopback, "a stranger's forwarding is not believed")
        let request = Request(
            method: head.method, target: words[1], headers: headers, body: Array(input[gap.upperBound...]),
            client: head.client(peer: .loopback, trusting: proxies), parameters: [:])
        _ = try readAll(of: request)
    },
    FuzzTarget(
        "http-connection", sources: ["Peer", "Responder", "RouteTree"].map { "\(folder)/\($0).swift" }, texts: requests
    ) { input in
        let answer = try reply(to: input)
        require(answer[...].find("The server failed".bytes) == nil, "no request makes a handler fail")
        try accepted(answer[...].find("HTTP/1.1 200".bytes) ?? answer[...].find("HTTP/1.1 304".bytes))
    },
]
