import CercaBase
import FoundationEssentials

/// Cerca's other programs, which are built and installed beside this one.
package enum Sibling {
    /// The bare name, for the `PATH` to find, if there is no such program beside this one.
    package static func path(of program: String) -> String {
        let own = (try? FileManager.default.destinationOfSymbolicLink(atPath: "/proc/self/exe")) ?? ""
        let path = own.lastIndex(of: "/").map { own[...$0] + program }.map(String.init)
        return path.flatMap { File.exists($0) ? $0 : nil } ?? program
    }
}
