import FoundationEssentials

/// What `Tests/run.sh` found or started for this run.
package enum Environment {
    private static let variables = ProcessInfo.processInfo.environment

    /// The root of the checkout.
    package static let root = "/" + #filePath.split(separator: "/").dropLast(3).joined(separator: "/")

    /// Tests that need the corpus are skipped without it, except in CI, where they fail instead.
    package static var hasCorpus: Bool {
        FileManager.default.fileExists(atPath: corpus("")) || variables["CI"] == "true"
    }

    package static func corpus(_ path: String) -> String {
        (variables["CERCA_CORPUS"] ?? root + "/../shared/corpus") + "/" + path
    }

    /// The private PostgreSQL server's socket folder. It is nil in a quick run.
    package static let postgresFolder = variables["CERCA_TEST_POSTGRES"]
}
