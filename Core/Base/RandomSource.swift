/// The source of randomness. Everything that needs some is given one; real keys come from `.secure`.
public struct RandomSource: RandomNumberGenerator, Sendable {
    private let generate: @Sendable () -> UInt64

    package init(generate: @escaping @Sendable () -> UInt64) {
        self.generate = generate
    }

    /// A repeatable stream (SplitMix64) for simulations. It is predictable, so it must never make a real key.
    package init(seed: UInt64) {
        let state = Locked(seed)
        self.init {
            var value = state.withLock { state in
                state &+= 0x9E37_79B9_7F4A_7C15
                return state
            }
            value = (value ^ (value >> 30)) &* 0xBF58_476D_1CE4_E5B9
            value = (value ^ (value >> 27)) &* 0x94D0_49BB_1331_11EB
            return value ^ (value >> 31)
        }
    }

    public func next() -> UInt64 { generate() }

    package func bytes(_ count: Int) -> [UInt8] {
        var bytes: [UInt8] = []
        while bytes.count < count {
            withUnsafeBytes(of: generate().littleEndian) { bytes += $0.prefix(count - bytes.count) }
        }
        return bytes
    }

    package func integer(in range: ClosedRange<Int>) -> Int {
        var generator = self
        return Int.random(in: range, using: &generator)
    }

    /// Uniform, from 0 up to but not including 1.
    package func fraction() -> Double {
        var generator = self
        return Double.random(in: 0..<1, using: &generator)
    }

    package func shuffled<Element>(_ elements: some Sequence<Element>) -> [Element] {
        var generator = self
        return elements.shuffled(using: &generator)
    }
}
