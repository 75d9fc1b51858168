import CercaBase
import CercaFuzzKit

/// Faults that the fuzzer must find, to show that its feedback and the sanitizer are on.
let plantedTargets: [FuzzTarget] = [
    // Chance alone would not get five bytes right. The comparisons are the product's, so its coverage must be on.
    .text("planted-trap", sources: [], seeds: ["seed"]) { text in
        var scanner = ASCIIScanner(text)
        let isFound = scanner.skip("C") && scanner.skip("e") && scanner.skip("r") && scanner.skip("c")
        require(!(isFound && scanner.skip("a")), "the planted fault is never reached")
    },
    // One byte past an allocation is still mapped, so only the sanitizer can tell.
    FuzzTarget("planted-overflow", sources: [], texts: ["seed"]) { input in
        let copy = UnsafeMutablePointer<UInt8>.allocate(capacity: input.count + 1)
        defer { copy.deallocate() }
        copy.initialize(from: input, count: input.count)
        copy[input.count + (input.first == UInt8(ascii: "!") ? 1 : 0)] = 0
    },
]
