import CercaBase
import Glibc

/// One run of another program, with what the kernel counted for it.
struct ChildRun {
    let output: [UInt8]
    let processorSeconds: Double
    let wallSeconds: Double
    let peakBytes: Int

    init(_ arguments: [String], in folder: TemporaryFolder) throws {
        let stopwatch = Stopwatch()
        let child = try ChildProcess(arguments, in: folder)
        let usage = try child.wait()
        wallSeconds = stopwatch.wallSeconds
        processorSeconds = [usage.ru_utime, usage.ru_stime].reduce(0) {
            $0 + Double($1.tv_sec) + Double($1.tv_usec) / 1e6
        }
        peakBytes = usage.ru_maxrss * 1024
        output = try child.output
    }
}
