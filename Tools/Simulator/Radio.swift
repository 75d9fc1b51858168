import CercaBase
import Glibc

/// Turns a distance into the signal strength that a device would read.
package struct Radio: Sendable {
    /// In dBm. Nothing weaker is heard.
    private static let floor = -105.0

    /// In dBm.
    package var transmitPower: Int8 = 12
    /// The standard deviation, in dB, of noise that is added to each reading.
    package var noise = 0.0
    /// Without any, the path-loss formula is used.
    package var measurements: MeasuredSignals?

    /// Nil when the advertisement is not heard. `carry` stands for how the two phones are being carried.
    func rssi(atMetres metres: Double, carry: UInt64, random: RandomSource) -> Int8? {
        var signal: Double
        if let measurements {
            guard let sample = measurements.sample(atMetres: metres, carry: carry, random: random) else { return nil }
            signal = sample
        } else {
            // Free-space loss, placed so that the protocol's 73 dB is crossed just past 2 m.
            signal = Double(transmitPower) - 72 - Self.loss(from: 2, to: max(metres, 0.1))
        }
        if noise > 0 { signal += noise * sqrt(-2 * log(1 - random.fraction())) * cos(2 * .pi * random.fraction()) }
        return signal < Self.floor ? nil : Int8(min(signal, 20).rounded(.down))
    }

    /// In dB, in free space.
    static func loss(from near: Double, to far: Double) -> Double {
        20 * log10(far / near)
    }
}
