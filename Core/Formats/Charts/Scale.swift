import CercaBase
import Glibc

/// Maps an axis to pixels. It includes zero and ends on ticks that are 1, 2 or 5 times a power of ten apart.
struct Scale {
    private let unit: LineChart.Axis.Unit
    private let step: Double
    private let steps: ClosedRange<Int>
    private let pixels: (start: Double, end: Double)

    init(_ values: [Double], unit: LineChart.Axis.Unit, from start: Double, to end: Double) {
        let low = min(values.min() ?? 0, 0)
        let largest = max(values.max() ?? 0, 0)
        let high = largest - low < 1e-9 ? 1 : largest
        let roughStep = max((high - low) / 6, unit == .count ? 1 : 0)
        let power = pow(10, log10(roughStep).rounded(.down))
        step = [1, 2, 5].map { $0 * power }.first { $0 >= roughStep } ?? 10 * power
        // The tolerance keeps a rounding error from adding a tick.
        steps = Int((low / step + 1e-9).rounded(.down))...Int((high / step - 1e-9).rounded(.up))
        self.unit = unit
        pixels = (start, end)
    }

    var ticks: [Double] { steps.map { Double($0) * step } }

    func position(of value: Double) -> Double {
        let fraction = (value / step - Double(steps.lowerBound)) / Double(steps.count - 1)
        return pixels.start + fraction * (pixels.end - pixels.start)
    }

    func label(for tick: Double) -> String {
        let factor: Double = unit == .percent ? 100 : 1
        let decimals = max(Int((-log10(step * factor) - 1e-9).rounded(.up)), 0)
        let shift = pow(10, Double(decimals))
        let (whole, fraction) = Int((abs(tick) * factor * shift).rounded()).quotientAndRemainder(dividingBy: Int(shift))
        let digits = whole.grouped + (decimals > 0 ? "." + fraction.padded(to: decimals) : "")
        return (tick < 0 ? "−" : "") + digits + (unit == .percent ? "%" : "")
    }
}
