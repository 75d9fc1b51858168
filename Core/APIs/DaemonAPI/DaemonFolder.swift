import CercaCommands

/// Where a daemon keeps its store and its socket, and so where its clients look.
package enum DaemonFolder {
    package static let option = Option(
        "data", .text("DIR"), "The daemon's folder. Default: $XDG_DATA_HOME/cerca, or ~/.local/share/cerca."
    ).setting

    package static func path(for invocation: Invocation) throws(Failure) -> String {
        if let given = try invocation[option] { return given }
        let variables = invocation.environment.filter { $0.value.hasPrefix("/") }
        guard let base = variables["XDG_DATA_HOME"] ?? variables["HOME"].map({ $0 + "/.local/share" }) else {
            throw Failure("HOME is not set; name a folder with --data")
        }
        return base + "/cerca"
    }

    package static func socket(in folder: String) -> String { folder + "/cercad.sock" }
}
