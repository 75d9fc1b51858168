import CercaBase
import CercaCommands
import CercaServiceHost
import GAEN

extension RiskConfiguration {
    fileprivate init(path: String) throws(Failure) {
        let json = try File.read(path, limit: 1 << 16)
        do {
            try self.init(json: json)
        } catch {
            throw Failure("\(path): \(error)")
        }
    }
}

extension ValueKind<RiskConfiguration> {
    package static let riskFile = ValueKind("FILE", parse: RiskConfiguration.init(path:))
}

extension Publicity {
    static let showRiskCommand = Command(
        "risk-configuration", "Print the GAEN risk configuration that devices get.", options: StoreLocation.options
    ) { invocation in
        let configuration = try await ExposureService.open(invocation).publicity.riskConfiguration()
        let text = try JSON.encode(configuration, pretty: true).text
        try invocation.finish(configuration, text: text)
    }

    static let setRiskCommand = Command(
        "set-risk-configuration", "Replace the GAEN risk configuration.",
        details: "Devices apply it at their next sync, to what they have matched already as well.",
        options: StoreLocation.options, operands: .one("FILE")
    ) { invocation in
        let configuration = try RiskConfiguration(path: invocation.operands[0])
        try await ExposureService.open(invocation).publicity.setRiskConfiguration(configuration)
        try invocation.finish(configuration, text: "Devices will get the new risk configuration at their next sync.")
    }
}
