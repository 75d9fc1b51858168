import FoundationEssentials

/// A private folder that is removed, with its contents, when the last reference to it goes.
package final class TemporaryFolder: Sendable {
    package let path: String

    package init() throws(Failure) {
        path = FileManager.default.temporaryDirectory.appending(path: "cerca-\(UUID())").path
        try File.createPrivateFolder(path)
    }

    deinit {
        try? FileManager.default.removeItem(atPath: path)
    }

    package func path(_ name: String) -> String { "\(path)/\(name)" }
}
