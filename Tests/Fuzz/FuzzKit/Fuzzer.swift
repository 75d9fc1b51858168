import CercaBase
import FoundationEssentials
import Glibc

/// Stands between libFuzzer and a table of targets. libFuzzer leaves flags that begin with two hyphens alone.
package enum Fuzzer {
    private static let usage = """
        Usage: --list                                      print the targets and their sources as JSON
               --target=NAME [--seeds=DIR] [FLAG|PATH...]  write the seeds to DIR, then run libFuzzer
        """

    private struct Tally {
        var accepted = 0
        var refused = 0
    }

    private static let chosen = Locked<FuzzTarget?>(nil)
    private static let tally = Locked(Tally())

    package static func start(with targets: [FuzzTarget]) -> Int32 {
        do {
            try prepare(targets)
        } catch {
            StandardStream.error.writeLine("\(error)")
            exit(2)
        }
        atexit { Fuzzer.report() }
        return 0
    }

    package static func test(_ start: UnsafePointer<UInt8>?, count: Int) -> Int32 {
        let input = Array(UnsafeBufferPointer(start: start, count: count))
        let isAccepted = (try? chosen.current?.body(input)) != nil
        tally.withLock { if isAccepted { $0.accepted += 1 } else { $0.refused += 1 } }
        return 0
    }

    private static func prepare(_ own: [FuzzTarget]) throws {
        let targets = own + [.all(own)]
        if CommandLine.arguments.contains("--list") {
            let sources = Dictionary(uniqueKeysWithValues: targets.map { ($0.name, $0.sources) })
            try StandardStream.output.write(JSON.encode(sources, pretty: true).text + "\n")
            exit(0)
        }
        guard let target = targets.first(where: { $0.name == value(of: "--target") }) else { throw Failure(usage) }
        chosen.withLock { $0 = target }
        if let folder = value(of: "--seeds") { try writeSeeds(of: target, to: folder) }
    }

    /// A seed that is refused would leave the fuzzer outside the parser, so it is an error.
    private static func writeSeeds(of target: FuzzTarget, to folder: String) throws {
        try File.createPrivateFolder(folder)
        for (number, seed) in try target.seeds().enumerated() {
            try Data(seed).write(to: URL(filePath: "\(folder)/seed-\(number)"))
            do {
                try target.body(seed)
            } catch {
                throw Failure("\(target.name) refuses its seed \(number): \(error)")
            }
        }
    }

    private static func value(of flag: String) -> String? {
        CommandLine.arguments.first { $0.hasPrefix(flag + "=") }.map { String($0.dropFirst(flag.count + 1)) }
    }

    private static func report() {
        let tally = tally.current
        StandardStream.error.writeLine("stat::accepted: \(tally.accepted)\nstat::refused: \(tally.refused)")
    }
}
