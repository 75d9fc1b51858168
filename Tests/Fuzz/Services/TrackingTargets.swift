import CercaBase
import CercaFuzzKit
import CercaHTTPTypes
import CercaTables
import CercaTrackingAPI

@testable import CercaHTTPServer
@testable import CercaTracking

/// The input is a query, a NUL and a body.
private func phoneTarget(_ name: String, apps: [App], sources: [String], seeds: String...) -> FuzzTarget {
    FuzzTarget(
        name, sources: sources.map { "Services/Tracking/Ingest/\($0).swift" }, texts: seeds
    ) { input in
        let parts = input.parts(2)
        let request = Request(
            method: "POST", target: "/?" + parts[0].text, headers: [:], body: parts[1], client: .loopback,
            parameters: [:])
        let reports = apps.flatMap { Delivery(request, from: $0, at: fuzzingTime).reports }
        for report in reports {
            require(report.note?.utf8.contains { $0 < 32 } != true, "a note has no control characters")
            guard let fix = report.fix, fix.coordinate != nil else { continue }
            require((try? JSON.encode(fix.plausible)) != nil, "a fix that is kept has only finite numbers")
        }
        try accepted(reports.first)
    }
}

let trackingTargets: [FuzzTarget] = [
    phoneTarget(
        "phone-fields", apps: [.traccar, .osmand, .gpslogger], sources: ["Delivery+Fields", "Reading"],
        seeds: "lat=19.4&lon=-99.1&timestamp=1772450000&speed=3&hdop=5&batt=80&note=a&alarm=sos",
        "\0id=1&location=19.4,-99.1&time=2026-03-02+09:30:00+0100&valid=true"),
    phoneTarget(
        "traccar", apps: [.traccar], sources: ["Delivery+Traccar", "Reading"],
        seeds: "\0" + #"{"location":{"timestamp":"2026-03-02T09:30:00.000Z","coords":{"latitude":19.4,"#
            + #""longitude":-99.1,"speed":-1},"battery":{"level":0.8},"extras":{"alarm":"sos"}},"device_id":"1"}"#),
    phoneTarget(
        "owntracks", apps: [.owntracks], sources: ["Delivery+OwnTracks", "Reading"],
        seeds: "\0" + #"{"_type":"location","t":"u","lat":19.4,"lon":"-99.1","tst":1772450000,"vel":9,"batt":80}"#),
    phoneTarget(
        "overland", apps: [.overland], sources: ["Delivery+Overland", "Reading"],
        seeds: "\0" + #"{"locations":[{"geometry":{"coordinates":[-99.1,19.4]},"#
            + #""properties":{"timestamp":"2026-03-02T09:30:00-06","battery_level":0.8}}],"current":{}}"#),
    phoneTarget(
        "fix-batch", apps: [.cerca], sources: ["Delivery"],
        seeds: "\0" + #"{"fixes":[{"time":"2026-03-02T09:30:00Z","latitude":19.4,"longitude":-99.1,"speed":1}]}"#),
    FuzzTarget(
        "member-table", sources: ["Services/Tracking/Members/Import/MemberTable.swift"],
        texts: ["correo,nombre,apellido,tel,idioma\na@a.example,Ana,Ruiz,5550101.0,español\nb@a.example,,,,pt-BR\n"]
    ) { input in
        let reader = try TableReader(path: input.saved(as: "table"), columns: MemberTable.columns)
        let table = try MemberTable(reader, language: .english)
        require(table.people.count + table.faults.count <= table.read, "no row counts twice")
    },
]
