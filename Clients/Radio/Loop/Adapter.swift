import CercaBase
import Glibc

/// A moment on the clock that nobody sets, and that runs on while the machine sleeps.
typealias Deadline = ContinuousClock.Instant

extension Deadline {
    var hasPassed: Bool { self <= .now }
}

/// A back end, used only from the radio's thread. When it throws, it is closed and another is opened.
protocol Adapter: AnyObject {
    var state: AdapterState { get }
    /// What should wake the thread.
    var sources: [pollfd] { get }
    /// When `update` is due even if nothing happens.
    var nextUpdate: Deadline { get }

    /// Takes in what has arrived, without waiting.
    func receive() throws(RadioProblem)
    /// Makes the hardware send this, and listen if the ear is open. It costs nothing when that is already so.
    func update(beacon: Beacon?) throws(RadioProblem)
    /// Leaves the hardware silent, as far as it still answers.
    func close()
}

struct AdapterState {
    var name: String?
    var problem: RadioProblem?
    var isAdvertising = false
    var canScan = false
    var transmitPower: Int8?
    /// How many times the adapter has come back from a suspend.
    var resumes = 0
}

/// A broadcast that has not expired.
struct Beacon {
    /// The longest that the kernel or the controller is told to go on without hearing from this process.
    static let leaseLimit = Duration.seconds(50)
    static let renewalPeriod = Duration.seconds(35)

    let broadcast: Broadcast
    let timeLeft: Duration
    private let clock: any WallClock

    init?(_ broadcast: Broadcast?, on clock: any WallClock) {
        let now = clock.now
        guard let broadcast, broadcast.isWellFormed, now < broadcast.expiry else { return nil }
        self.broadcast = broadcast
        self.clock = clock
        timeLeft = broadcast.expiry - now
    }

    /// The process can be frozen while it waits for the kernel, and wake after the beacon's time.
    var isCurrent: Bool { clock.now < broadcast.expiry }

    var lease: Duration { min(timeLeft, Self.leaseLimit) }
}
