import CercaBase
import CercaFuzzKit
import CercaHTTPClient
import CercaHTTPTypes
import CercaText
import CercaTrackingAPI

@testable import CercaDaemonAPI
@testable import CercaLocation
@testable import CercaTerminal

private func terminal(_ names: String...) -> [String] { names.map { "Clients/Terminal/\($0).swift" } }

let clientTargets: [FuzzTarget] = [
    FuzzTarget(
        "gpsd", sources: ["Clients/Location/GPSReports.swift"],
        texts: [
            """
            {"class":"SKY"}
            {"class":"TPV","mode":3,"time":"2026-03-02T09:30:00.000Z","lat":19.4,"lon":-99.1,"epx":3,"alt":9}\r
            {"class":"TPV","mode":2,"time":"2026-03-02T09:30:00Z","lat":19.4,"lon":-99.1,"speed":1,"track":90}\n
            """
        ]
    ) { input in
        var (whole, pieced) = (GPSReports(), GPSReports())
        let points = whole.read(input) + whole.flush()
        require(input.pieces.flatMap { pieced.read($0) } + pieced.flush() == points, "pieces read as the whole does")
        try accepted(points.first)
    },
    .text(
        "device-link", sources: ["Clients/Location/DeviceLink.swift", "Clients/Location/GPSDaemon.swift"],
        seeds: ["https://a.example/tracking/in/cerca/Ab-1?interval=60", "[::1]:2947", "network"]
    ) { text in
        try acceptedByAny(try? DeviceLink(text), GPSDaemon(text), roundTrip(ChatPartner(text)) { ChatPartner("\($0)") })
    },
    FuzzTarget(
        "daemon-events", sources: ["Core/APIs/DaemonAPI/DaemonEvent+Wire.swift"],
        texts: ["event: exposed\ndata: {\"day\":\"2026-03-01\"}\n\nevent: status\ndata: {}\n\n"]
    ) { input in
        var reader = ServerEvent.Reader()
        try accepted(reader.read(input).compactMap(DaemonEvent.init).first)
    },
    FuzzTarget(
        "terminal-input", sources: terminal("Toolkit/FullScreen/InputDecoder"),
        texts: ["añ😷\r\u{3}\u{1B}[A\u{1B}OP\u{1B}[3~\u{1B}[<0;12;5M\u{1B}[M !!\u{1B}[200~a\u{1B}b\u{1B}[201~\u{1B}"]
    ) { input in
        var decoder = InputDecoder()
        let inputs = input.pieces.flatMap { decoder.decode($0) }
        // Whatever state the input left, the end of a paste and a few keys bring the keyboard back.
        require(decoder.decode("aaaa\u{1B}[201~z".bytes).last == .character("z"), "the keyboard still works")
        try accepted(inputs.first)
    },
    .text(
        "terminal-text",
        sources: terminal(
            "Toolkit/Drawing/Line", "Toolkit/Drawing/Line+Wrapping", "Services/LocalCalendar"),
        seeds: [
            "9h30", "code: 123-456 789 012.", "-27,6; -48,5", "https://a.example/campus",
            "接触 e\u{301}👩‍👩‍👧 \u{1B}[2J unas palabras",
        ]
    ) { text in
        require(Line(text).wrapped(to: 7).allSatisfy { $0.width <= 7 }, "wrapped text fits")
        require(Line(text).fitted(to: 5).width == 5, "fitted text fits")
        _ =
            Message(id: "", author: Phrase(verbatim: ""), text: text, remark: Phrase(verbatim: ""), tone: .calm)
            .paragraphs
        _ = Typesetter(language: .english, width: 20).paragraph(Phrase(verbatim: text))
        _ = Abilities(colourCount: 8, isUnicode: true, environment: ["COLORFGBG": text])
        // libFuzzer calls from the main thread.
        _ = MainActor.assumeIsolated { CheckInScreens.coordinates(in: text) }
        _ = (WebLink(text), try? ServerURL(typed: text))
        _ = (LocalCalendar.instant(text, on: fuzzingTime.day), Field.number(of: 12, in: text))
    },
]
