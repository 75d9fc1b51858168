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
        let seconds: Int = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec
        let microseconds: Int = usage.ru_utime.tv_usec + usage.ru_stime.tv_usec
        processorSeconds = Double(seconds) + Double(microseconds) / 1e6
        peakBytes = usage.ru_maxrss * 1024
        output = try child.output
    }
}
