import CercaBase
import CercaCommands
import CercaServiceHost
import GAEN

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
        let path = invocation.operands[0]
        let json = try File.read(path, limit: 1 << 16)
        let configuration: RiskConfiguration
        do {
            configuration = try RiskConfiguration(json: json)
        } catch {
            throw Failure("\(path): \(error)")
        }
        try await ExposureService.open(invocation).publicity.setRiskConfiguration(configuration)
        try invocation.finish(configuration, text: "Devices will get the new risk configuration at their next sync.")
    }
}
