import CercaBase
import CercaCommands
import Glibc

/// A service's own program, serving on loopback.
struct ChildServer {
    private struct Announcement: Decodable {
        let url: String
    }

    let port: UInt16
    private let child: ChildProcess

    /// Starts the program that is beside this one, hands it to `body`, and stops it.
    static func serve<Value>(_ program: String, flags: [String], _ body: (ChildServer) async throws -> Value)
        async throws
        -> Value
    {
        let arguments = [Sibling.path(of: program), "serve", "--json", "--listen", "127.0.0.1:0"] + flags
        let child = try ChildProcess(arguments, in: TemporaryFolder())
        let outcome: Result<Value, any Error>
        do {
            outcome = .success(try await body(ChildServer(port: port(of: child), child: child)))
        } catch {
            outcome = .failure(error)
        }
        kill(child.id, SIGTERM)
        try child.wait()
        return try outcome.get()
    }

    /// The most memory that it has had.
    var peakBytes: Int {
        get throws {
            let lines = try File.read("/proc/\(child.id)/status", limit: 1 << 16).text.split(separator: "\n")
            guard let kilobytes = lines.first(where: { $0.hasPrefix("VmHWM:") }).flatMap({ Int($0.filter(\.isNumber)) })
            else { throw Failure("the kernel does not say how much memory the server has") }
            return kilobytes * 1024
        }
    }

    private static func port(of child: ChildProcess) async throws -> UInt16 {
        while !child.hasEnded {
            let url = try? JSON.decode(Announcement.self, from: child.output).url
            if let port = url?.split(separator: ":").last.flatMap({ UInt16($0) }) { return port }
            try await Task.sleep(for: .milliseconds(20))
        }
        throw Failure("the server did not start")
    }
}
