import CercaBase
import Glibc

/// Another program, whose standard output and error go to files in a folder. It gets no settings from the environment.
struct ChildProcess {
    let id: pid_t
    private let name: String
    private let folder: TemporaryFolder

    init(_ arguments: [String], in folder: TemporaryFolder) throws {
        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        posix_spawn_file_actions_addopen(&actions, 1, folder.path("output"), O_WRONLY | O_CREAT | O_TRUNC, 0o600)
        posix_spawn_file_actions_addopen(&actions, 2, folder.path("errors"), O_WRONLY | O_CREAT | O_TRUNC, 0o600)
        // The runtime's threads block signals, and a child would inherit that.
        var (attributes, none) = (posix_spawnattr_t(), sigset_t())
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))
        let words = arguments.map { strdup($0) }
        let kept: [String] = ["PATH", "HOME", "LD_LIBRARY_PATH"].compactMap { (name: String) in
            getenv(name).map { "\(name)=\(String(cString: $0))" }
        }
        let variables = kept.map { strdup($0) }
        defer { for copy in words + variables { free(copy) } }
        var child = pid_t()
        let problem = posix_spawnp(&child, arguments[0], &actions, &attributes, words + [nil], variables + [nil])
        guard problem == 0 else { throw Failure("cannot start \(arguments[0])", errno: problem) }
        (id, name, self.folder) = (child, arguments[0], folder)
    }

    var output: [UInt8] { get throws { try File.read(folder.path("output"), limit: 1 << 20) } }

    /// Waits for it to end well, and gives what the kernel counted for it.
    @discardableResult
    func wait() throws -> rusage {
        var (status, usage) = (Int32(), rusage())
        guard wait4(id, &status, 0, &usage) == id, status == 0 else {
            throw Failure(
                "\(name) failed: \(try File.read(folder.path("errors"), limit: 1 << 24).suffix(2000).text.trimmed)")
        }
        return usage
    }

    /// Whether it has ended. It is left to be waited for.
    var hasEnded: Bool {
        var info = siginfo_t()
        return waitid(P_PID, id_t(id), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_signo != 0
    }
}
