import CercaBase
import CercaFuzzKit
import CercaHTTPClient
import CercaHTTPServer
import CercaHTTPTypes

private let types = "Core/Platform/Web/HTTPTypes"

let multipartSeed = """
    --B\r\nContent-Disposition: form-data; name="a"\r\n\r\nuno\r
    --B\r\nContent-Disposition: form-data; name="f"; filename="a.csv"\r\n\r\nx,y\r\n--B--\r\n
    """

extension Form {
    fileprivate var spelled: [[UInt8]] { fields.flatMap { [$0.name.bytes, $0.value.bytes] } }

    fileprivate func requireSound() {
        require(!spelled.joined().contains(0), "a form holds no NUL, which no store takes")
        require(!files.contains { ($0.key + $0.value.name).utf8.contains(0) }, "a file's name holds no NUL")
        roundTrip(spelled) { _ in try Form(encoded: url(at: "").utf8.dropFirst()).spelled }
    }
}

let webTargets: [FuzzTarget] = [
    FuzzTarget("form", sources: ["\(types)/Form.swift"], texts: ["a=1&b=x+y%C3%B1&a=&c"]) { input in
        try Form(encoded: input).requireSound()
    },
    FuzzTarget(
        "multipart", sources: ["\(types)/Form.swift", "Core/Base/Bytes+Searching.swift"], texts: [multipartSeed]
    ) { input in
        try Form(multipart: input, boundary: "B").requireSound()
    },
    FuzzTarget(
        "server-events", sources: ["\(types)/ServerEvent.swift"],
        texts: [": hi\n\nid: 7\r\nevent: status\ndata: {}\ndata:ñ\n\ndata\n\n"]
    ) { input in
        var (whole, pieced, echo) = (ServerEvent.Reader(), ServerEvent.Reader(), ServerEvent.Reader())
        let events = whole.read(input)
        require(input.pieces.flatMap { pieced.read($0) } == events, "pieces read as the whole does")
        let sent = ServerEvent(name: input.text, data: input.text, id: input.text)
        require(echo.read(sent.bytes).count == 1, "no text can begin another event")
        for event in events { require(echo.read(event.bytes).map(\.data) == [event.data], "data reads back") }
        try accepted(events.first)
    },
    .text(
        "addresses",
        sources: [
            "\(types)/IPAddress.swift", "\(types)/IPAddress+Reach.swift",
            "Core/Platform/Web/HTTPServer/ListenAddress.swift",
        ],
        seeds: ["192.0.2.7", "64:ff9b::192.0.2.7", "10.0.0.0/8", "fd00::/8", "[::1]:8080", "localhost:0"]
    ) { text in
        let address = roundTrip(IPAddress(text)) { IPAddress($0.description) }
        if let address {
            require(text.utf8.allSatisfy("0123456789abcdefABCDEF.:".utf8.contains), "all of the text is the address")
            require(IPNetwork(text)?.contains(address) == true, "an address is a network that holds itself")
            require(!(address.isPublic && address.isLoopback), "loopback is not public")
        }
        try acceptedByAny(address, IPNetwork(text), roundTrip(ListenAddress(text)) { ListenAddress($0.description) })
    },
    .text(
        "server-url", sources: ["Core/Platform/Web/HTTPClient/ServerURL.swift"],
        seeds: ["https://cerca.example:8443/a/b/", " http://[::1]:8080", "http://localhost"]
    ) { text in
        let url = try ServerURL(text)
        require(
            url.isLoopback || url.description.bytes.starts(with: "https://".utf8), "plain HTTP is for loopback alone")
        require(!text.utf8.contains(0), "all of the text is the URL")
        require((try? ServerURL(url.description))?.isLoopback == url.isLoopback, "its text names the same host")
    },
]
