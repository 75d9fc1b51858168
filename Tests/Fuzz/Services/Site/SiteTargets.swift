import CercaBase
import CercaFuzzKit
import CercaHTTPServer
import CercaHTTPTypes

private let host = Result { try waiting { try await SampleHost() } }

/// Every route of every service, and so each small parser of a path, a query, a header or a form's field.
let siteTargets: [FuzzTarget] = [
    FuzzTarget(
        "site", sources: ["Core/Platform/Identity/Accounts/Site/Site+Gate.swift"],
        seeds: try waiting { [host = try host.get()] in try await Crawl.requests(to: host) }
    ) { input in
        let response = try waiting { [host = try host.get()] in try await host.answer(input) }
        require(response.status != .internalServerError, "no request makes a handler fail: \(response.bodyBytes.text)")
        let headers = response.headers.fields.flatMap(\.value.bytes)
        require(!headers.contains { [0, 0x0A, 0x0D].contains($0) }, "no request adds a header to its reply")
    }
]
