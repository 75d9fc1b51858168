import CercaBase
import Glibc

/// One run of another program, with what the kernel counted for it.
struct ChildRun {
    let output: [UInt8]
    let processorSeconds: Double
    let wallSeconds: Double
    let peakBytes: Int

    /// Its standard output and error pass through files in `folder`. It gets no settings from the environment.
    init(_ arguments: [String], in folder: TemporaryFolder) throws {
        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        posix_spawn_file_actions_addopen(&actions, 1, folder.path("output"), O_WRONLY | O_CREAT | O_TRUNC, 0o600)
        posix_spawn_file_actions_addopen(&actions, 2, folder.path("errors"), O_WRONLY | O_CREAT | O_TRUNC, 0o600)
        let words = arguments.map { strdup($0) }
        let kept: [String] = ["PATH", "HOME", "LD_LIBRARY_PATH"].compactMap { (name: String) in
            getenv(name).map { "\(name)=\(String(cString: $0))" }
        }
        let variables = kept.map { strdup($0) }
        defer { for copy in words + variables { free(copy) } }
        let stopwatch = Stopwatch()
        var (child, status, usage) = (pid_t(), Int32(), rusage())
        let problem = posix_spawnp(&child, arguments[0], &actions, nil, words + [nil], variables + [nil])
        guard problem == 0 else { throw Failure("cannot start \(arguments[0])", errno: problem) }
        guard wait4(child, &status, 0, &usage) == child, status == 0 else {
            throw Failure(
                "\(arguments[0]) failed: \(try File.read(folder.path("errors"), limit: 1 << 20).text.trimmed)")
        }
        wallSeconds = stopwatch.wallSeconds
        processorSeconds = [usage.ru_utime, usage.ru_stime].reduce(0) {
            $0 + Double($1.tv_sec) + Double($1.tv_usec) / 1e6
        }
        peakBytes = usage.ru_maxrss * 1024
        output = try File.read(folder.path("output"), limit: 1 << 20)
    }
}
