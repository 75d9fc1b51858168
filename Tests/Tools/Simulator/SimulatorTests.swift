import CercaBase
import CercaSupport
import Testing

struct SimulatorTests {
    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder()
    }

    private func write(_ name: String, _ text: String) throws -> String {
        try File.write(Array(text.utf8), to: folder.path(name))
        return folder.path(name)
    }

    private func simulate(_ trace: String, _ flags: String...) async throws -> Program.Result {
        let path = try write("trace.csv", "time,person_a,person_b,metres,minutes\n" + trace)
        return try await Program(built: "cerca", ["simulate", "--json", "--trace", path] + flags).run()
    }

    private let town = """
        2026-03-02T10:00:00Z,ill,near,1,15
        2026-03-02T10:00:00Z,far,ill,2.1,60
        2026-03-02T10:00:00Z,ill,brief,1,10
        2026-03-02T10:00:00Z,brief,ill,1,10
        2026-03-02T23:50:00Z,ill,midnight,1,20
        2026-03-02T11:00:00Z,ill,twice,2,10
        2026-03-02T15:00:00Z,other,twice,0,5
        2026-03-02T16:00:00Z,near,second hand,1,60
        2026-03-03T12:00:00Z,ill,later,1,30
        """

    @Test(arguments: ["dp3t", "gaen"])
    func `exactly those who were near cases for long enough in one day are warned`(kind: String) async throws {
        let result = try await simulate(town, "--report", "ill,other", "--protocol", kind).json()
        #expect(result["people"] as? Int == 9 && result["reported"] as? Int == 2 && result["warned"] as? Int == 3)
        #expect(result["warnedPeople"] as? [String] == ["later", "near", "twice"])
        #expect(result["exposedPeople"] as? [String] == ["later", "near", "twice"])
    }

    @Test func `only the time from onset to report counts`() async throws {
        let early = try await simulate(town, "--report", "ill@2026-03-03T12:10:00Z").json()
        #expect(early["warnedPeople"] as? [String] == ["near"] && early["exposedPeople"] as? [String] == ["near"])
        let late = try await simulate(town, "--report", write("cases.csv", "Persona;Inicio\nill;2026-03-03\n")).json()
        #expect(late["warnedPeople"] as? [String] == ["later"] && late["exposedPeople"] as? [String] == ["later"])
    }

    @Test(arguments: ["dp3t", "gaen"])
    func `someone who has met nobody for a month can still report`(kind: String) async throws {
        let trace = "2026-03-02T10:00:00Z,a,b,1,20\n2026-04-02T10:00:00Z,b,c,1,20"
        let result = try await simulate(trace, "--report", "a,c", "--protocol", kind).json()
        #expect(result["reported"] as? Int == 2 && result["warnedPeople"] as? [String] == ["b"])
    }

    @Test func `people without the app are missed`() async throws {
        let result = try await simulate(town, "--report", "ill", "--adoption", "0%").json()
        #expect(result["reported"] as? Int == 0 && (result["score"] as? [String: Any])?["missed"] as? Int == 2)
    }

    @Test(arguments: ["dp3t", "gaen"])
    func `the sweep says what devices with those thresholds do`(kind: String) async throws {
        let random = RandomSource(seed: 10)
        let trace = (0..<150).map { _ in
            let time = Instant(seconds: 1_772_400_000) + .seconds(random.integer(in: 0...100_000))
            return "\(time),a\(random.integer(in: 0...5)),b\(random.integer(in: 0...12)),\(random.integer(in: 0...9)),9"
        }.joined(separator: "\n")
        let model = try write("model.csv", "distance_m,rssi,count\n1,-55,3\n1,-70,1\n1,127,1\n4,-62,1\n4,-75,3\n")
        let plot = folder.path("plot.svg")
        let swept = try await simulate(
            trace, "--report", "30%", "--rssi-model", model, "--protocol", kind, "--sweep", "--plot", plot)
        let rerun = try await simulate(
            trace, "--report", "30%", "--rssi-model", model, "--protocol", kind, "--attenuation-threshold", "79",
            "--exposure-windows", "1")
        let points = try #require(swept.json()["sweep"] as? [[String: Any]])
        func score(_ holder: [String: Any]?) -> [String: Double]? { holder?["score"] as? [String: Double] }
        let other = points.first { $0["attenuationThreshold"] as? Int == 79 && $0["exposureWindows"] as? Int == 1 }
        #expect(try score(points.first { $0["isChosen"] as? Bool == true }) == score(swept.json()))
        let (chosen, loose) = try (score(swept.json()), score(rerun.json()))
        #expect(score(other) == loose)
        #expect(chosen != loose)
        #expect(try File.read(plot, limit: 1 << 20).text.contains("73 dB"))
    }

    @Test(arguments: [
        ("", "5%", "no rows"), ("2026-03-02T10:00:00Z,a,a,1", "5%", "line 2"), ("soon,a,b,1", "5%", "\"soon\""),
        ("2026-03-02T10:00:00Z,a,b,-1", "5%", "not a distance"), ("2026-03-02T10:00:00Z,a,b,1,1e300", "5%", "1440"),
        ("2026-03-02T10:00:00Z,a,b,1\n9999-12-31T23:59:00Z,a,b,1", "5%", "366 days"),
        ("2026-03-02T10:00:00Z,a,b,1", "c", "neither a file nor a person"),
        ("2026-03-02T10:00:00Z,a,b,1", "nan%", "from 0% to 100%"), ("2026-03-02T10:00:00Z,a,b,1", "a,a", "twice"),
    ])
    func `bad input exits 1 and names the cause`(trace: String, report: String, cause: String) async throws {
        let result = try await simulate(trace, "--report", report)
        #expect(result.status == 1 && result.output.isEmpty && result.errors.contains(cause), "\(result.errors)")
    }
}
