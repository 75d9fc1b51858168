import CercaBase
import CercaSupport
import Foundation
import Testing

/// The import rules of docs/architecture.md.
struct PackageGraphTests {
    private struct Manifest: Decodable {
        struct Target: Decodable {
            struct Dependency: Decodable { let target: [String?] }

            let name: String
            let path: String
            let dependencies: [Dependency]
        }

        let targets: [Target]
    }

    /// Lowest first. A target may use its own layer and those before it.
    private static let layers = [
        ["Core/System"], ["Core/Base"], ["Core/Text"], ["Core/Formats"], ["Core/Protocol", "Core/Geo"],
        ["Core/Platform"], ["Core/APIs"], ["Services", "Clients"], ["Tools"], ["Tests"],
    ]

    /// What a target under the first path may not reach, however indirectly.
    private static let barriers = [
        "Services": ["Services", "Clients"],
        "Clients": ["Services", "Core/System/LibPQ", "Core/System/LibZBar"],
        "Services/Portal": ["Core/System/LibZBar"],
        "Core/Platform": ["Core/Protocol/DP3T", "Core/Protocol/GAEN"],
        "Core/APIs/VerificationAPI": ["Core/Protocol/DP3T", "Core/Protocol/GAEN"],
        "Services/Campus": ["Core/Protocol/DP3T", "Core/Protocol/GAEN"],
        "Services/Tracking": ["Core/Protocol/DP3T", "Core/Protocol/GAEN"],
    ]

    /// Each path's direct dependencies, as paths.
    private static func violations(in graph: [String: [String]]) -> [String] {
        func layer(_ path: String) -> Int? { layers.firstIndex { $0.contains(where: path.hasPrefix) } }
        func reach(_ path: String) -> Set<String> { graph[path, default: []].reduce([]) { $0.union(reach($1) + [$1]) } }
        return graph.keys.sorted().flatMap { path -> [String] in
            guard let own = layer(path) else { return ["\(path) is in no layer"] }
            let barred = barriers.filter { path.hasPrefix($0.key) }.flatMap(\.value)
            let wrong = reach(path).filter { layer($0) ?? .max > own || barred.contains(where: $0.hasPrefix) }
            let nested = graph.keys.filter { $0.hasPrefix(path + "/") }
            return wrong.sorted().map { "\(path) reaches \($0)" } + nested.map { "\($0) is inside \(path)" }
        }
    }

    @Test func `the package keeps the import rules`() async throws {
        let scratch = try TemporaryFolder()
        let dump = try await Program(
            "swift", "package", "--package-path", Environment.root, "--scratch-path", scratch.path, "dump-package"
        ).output()
        let targets = try JSON.decode(Manifest.self, from: Array(dump.utf8)).targets
        let paths = Dictionary(uniqueKeysWithValues: targets.map { ($0.name, $0.path) })
        let graph = try targets.map { target in
            (target.path, try target.dependencies.map { try #require($0.target[0].flatMap { paths[$0] }) })
        }
        #expect(graph.contains { $0 == "Services/Exposure" && $1.contains("Core/Base") })
        #expect(Self.violations(in: Dictionary(uniqueKeysWithValues: graph)) == [])
    }

    @Test func `a broken rule is found`() {
        let graph = [
            "Core/Base": ["Core/Text"], "Core/Text": [], "Services/Campus": ["Core/APIs/ExposureAPI"],
            "Core/APIs/ExposureAPI": ["Core/Protocol/DP3T"], "Core/Protocol/DP3T": [],
        ]
        #expect(
            Self.violations(in: graph) == ["Core/Base reaches Core/Text", "Services/Campus reaches Core/Protocol/DP3T"])
    }

    @Test func `no source imports all of Foundation, and no protocol reads the clock`() throws {
        let paths = try ["Core", "Services", "Clients", "Tools"].flatMap { group in
            try FileManager.default.subpathsOfDirectory(atPath: "\(Environment.root)/\(group)").map { "\(group)/\($0)" }
        }
        let sources = paths.filter { $0.hasSuffix(".swift") }
        #expect(sources.contains("Core/Protocol/DP3T/DayKey.swift"))
        for path in sources {
            let text = try File.read("\(Environment.root)/\(path)", limit: 1 << 20).text
            #expect(!text.contains("import Foundation\n"), "\(path)")
            #expect(!(path.hasPrefix("Core/Protocol") && text.contains("SystemClock")), "\(path)")
        }
    }
}
