import CercaBase

/// A series of codes, so that a picture of one is soon of no use.
struct RotatingCode {
    static let period = Duration.seconds(30)

    let number: Int
    let purpose: String
    /// How long a code is taken after the next has replaced it.
    let grace: Duration
    let secret: Secret<32>

    static func change(after now: Instant) -> Instant { now.roundedDown(to: period) + period }

    func code(at time: Instant) -> TypedCode {
        TypedCode(number, purpose: "\(purpose) \(time.roundedDown(to: Self.period).seconds)", secret: secret)
    }

    /// The next code is taken too, since two replicas' clocks may differ a little.
    func takes(_ given: TypedCode, at time: Instant) -> Bool {
        (-1...Int(grace / Self.period)).contains { code(at: time - Self.period * $0) == given }
    }
}
