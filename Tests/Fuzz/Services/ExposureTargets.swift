import CercaBase
import CercaExposureAPI
import CercaFuzzKit
import CercaTables

@testable import CercaExposure

private let key = [UInt8](repeating: 0xFB, count: 16).base64

let exposureTargets: [FuzzTarget] = [
    FuzzTarget(
        "key-publication", sources: ["Services/Exposure/Publishing/Submission.swift"],
        texts: [
            #"{"temporaryExposureKeys":[{"key":"\#(key)","rollingStartNumber":2953872,"rollingPeriod":144,"#
                + #""transmissionRisk":1},{"key":"AA"}],"symptomOnsetInterval":2953728}"#
        ]
    ) { input in
        let certificate = Certificates.Certificate(
            iss: "", aud: "", iat: 0, nbf: 0, exp: 0, reportType: .confirmed, tekmac: "", symptomOnsetInterval: nil)
        let request = try JSON.decode(StrictRequest.self, from: input).request
        let submission = try Submission(request, certificate: certificate, now: fuzzingTime)
        require(submission.keys.allSatisfy { $0.key.start.start <= fuzzingTime }, "no key is from the future")
    },
    FuzzTarget(
        "code-table", sources: ["Services/Exposure/CodeTables/CodeTable.swift"],
        texts: ["folio,resultado,onset,tested\nA1,positivo,2026-03-01,46082\nA1,pos.,01/03/26,\n7.0,likely,,1 mar 2026"]
    ) { input in
        let terms = CodeOrder.Terms(days: fuzzingTime.day.advanced(by: -14)...fuzzingTime.day, types: [.confirmed])
        let table = try CodeTable(TableReader(path: input.saved(as: "table"), columns: CodeTable.columns), under: terms)
        require(table.orders.count + table.faults.count <= table.read, "no row counts twice")
    },
]
