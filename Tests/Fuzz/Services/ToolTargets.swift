import CercaBase
import CercaFuzzKit
import CercaTables
import DP3T

@testable import CercaCLI
@testable import CercaCommands
@testable import CercaSimulator

private let batch = Batch(releaseTime: ReleaseTime(atOrBefore: fuzzingTime), keys: [])

private func options(of command: Command) -> [OptionSpec] { command.options + command.subcommands.flatMap(options) }

/// One of each name, without those that read the file that they are given.
private let everyOption = Dictionary(options(of: .cerca).map { ($0.name, $0) }) { first, _ in first }
    .values.filter { !["FILE", "PEM"].contains($0.valueName) }

let toolTargets: [FuzzTarget] = [
    .text(
        "option-values", sources: ["Core/Platform/Runtime/Commands/ValueKind.swift"],
        seeds: [
            "https://a.example/{z}/{x}/{y}.png", "smtp://a.example:587", "10.0.0.0/8, ::1", "America/Santiago", "15m",
            "#5b3fa8", "a@a.example", "10,50,100",
        ]
    ) { text in
        try? SignatureCheck.keyOption.spec.validate("-----BEGIN" + text)
        let taken = everyOption.filter { (try? $0.validate(text)) != nil }
        try accepted(taken.first)
    },
    FuzzTarget(
        "saved-reply", sources: ["Tools/CLI/KeyFiles/KeyFile.swift", "Tools/CLI/KeyFiles/BatchFile.swift"],
        seeds: [
            "HTTP/1.1 100 Continue\r\n\r\nHTTP/2 200\r\nSignature: a.b.c\r\n\r\n".bytes + batch.protobuf, batch.json,
        ]
    ) { input in
        guard case .batch(let file) = try KeyFile(path: input.saved(as: "reply")) else { return }
        _ = file.check(with: [], releasedAt: try file.batch().releaseTime)
    },
    FuzzTarget(
        "sightings-table", sources: ["Tools/CLI/KeyFiles/SightingsTable.swift"],
        texts: ["time,payload,rssi,tx\n2026-03-01T09:30:00Z,000102030405060708090a0b0c0d0e0f,-60,-8\n"]
    ) { input in
        _ = try SightingsTable.sightings(
            in: TableReader(path: input.saved(as: "table"), columns: SightingsTable.columns))
    },
    FuzzTarget(
        "contact-trace", sources: ["Tools/Simulator/ContactTrace.swift", "Tools/Simulator/Case.swift"],
        texts: ["time,a,b,metres,minutes\n2026-03-01 09:30,x,y,1.5,20\n1772357400,z,x,3,\n\0x, y@2026-03-02T12:00:00Z"]
    ) { input in
        let parts = input.parts(2)
        let trace = try ContactTrace(TableReader(path: parts[0].saved(as: "table"), columns: ContactTrace.columns))
        require(trace.meetings.allSatisfy { $0.first < $0.second && $0.second < trace.people.count }, "pairs are known")
        _ = try Case.named(parts[1].text, in: trace)
    },
]
