import CercaBase
import Foundation

/// Another process: a built program or a peer.
package struct Program: Sendable {
    package struct Result: Sendable {
        package let status: Int32
        package let output: String
        package let errors: String

        /// Standard output as a JSON object.
        package func json() throws -> [String: Any] {
            try JSONSerialization.jsonObject(with: Data(output.utf8)) as? [String: Any] ?? [:]
        }
    }

    private let arguments: [String]
    package var environment: [String: String] = [:]

    package init(_ arguments: String...) {
        self.arguments = arguments
    }

    /// One of this package's programs.
    package init(built name: String, _ arguments: [String]) {
        self.arguments = [Bundle.main.bundleURL.appending(path: name).path] + arguments
    }

    package func run() async throws -> Result {
        try await start().result()
    }

    /// Standard output, from a run that must succeed.
    package func output() async throws -> String {
        let result = try await run()
        guard result.status == 0 else { throw Failure("\(arguments) gave \(result.status): \(result.errors)") }
        return result.output
    }

    package func start() throws -> RunningProgram {
        try RunningProgram(arguments, environment: environment)
    }
}

/// A process that is killed, if it still runs, when the last reference goes.
package final class RunningProgram: Sendable {
    private let folder: TemporaryFolder
    private let identifier: pid_t
    private let status = Locked<Int32?>(nil)

    fileprivate init(_ arguments: [String], environment: [String: String]) throws {
        folder = try TemporaryFolder()
        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0)
        posix_spawn_file_actions_addopen(&actions, 1, folder.path("output"), O_WRONLY | O_CREAT, 0o600)
        posix_spawn_file_actions_addopen(&actions, 2, folder.path("errors"), O_WRONLY | O_CREAT, 0o600)
        // Dispatch's threads block signals, and a child would inherit that.
        var attributes = posix_spawnattr_t()
        var noSignals = sigset_t()
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        posix_spawnattr_setsigmask(&attributes, &noSignals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))
        let inherited = ProcessInfo.processInfo.environment.filter { !$0.key.hasPrefix("CERCA_") }
        let variables = inherited.merging(environment) { $1 }.map { strdup("\($0.key)=\($0.value)") }
        let words = arguments.map { strdup($0) }
        defer { for copy in words + variables { free(copy) } }
        var identifier: pid_t = 0
        let problem = posix_spawnp(&identifier, arguments[0], &actions, &attributes, words + [nil], variables + [nil])
        guard problem == 0 else { throw Failure("cannot start \(arguments[0])", errno: problem) }
        self.identifier = identifier
    }

    deinit {
        guard exitStatus == nil else { return }
        kill(identifier, SIGKILL)
        waitpid(identifier, nil, 0)
    }

    package var output: String { contents("output") }
    package var errors: String { contents("errors") }

    package func terminate() {
        if exitStatus == nil { kill(identifier, SIGTERM) }
    }

    /// Waits for the end. A process ended by a signal gives 128 plus its number.
    package func result() async throws -> Program.Result {
        let status = try await eventually(within: .minutes(10)) { exitStatus }
        return Program.Result(status: status, output: output, errors: errors)
    }

    private var exitStatus: Int32? {
        status.withLock { status in
            var raw: Int32 = 0
            if status == nil, waitpid(identifier, &raw, WNOHANG) == identifier {
                status = raw & 0x7F == 0 ? raw >> 8 : 128 + raw & 0x7F
            }
            return status
        }
    }

    private func contents(_ name: String) -> String {
        (try? File.read(folder.path(name), limit: 1 << 28).text) ?? ""
    }
}
