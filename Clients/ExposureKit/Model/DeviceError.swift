/// Why the device could not do what was asked. The causes are kept apart because each has its own remedy.
public enum DeviceError: Error, Hashable, Codable, Sendable {
    /// RTSES: the server answered with an error, or with something unreadable.
    case server(String)
    /// RTSES: a published file is cut short, damaged or past a limit.
    case badFile(String)
    /// RTSEN: the server could not be reached.
    case network(String)
    /// RTSESI: a signature was missing or wrong.
    case signature(String)
    /// RTSEDB: the device's own store failed.
    case database(String)
    /// The device's clock is ahead of the server's by this many seconds; a negative number means behind.
    case clockSkew(seconds: Int64)
    /// The code is unknown, used or expired, or the certificate that it gave has expired.
    case codeRefused
    /// Too many wrong codes came from this network. The report is saved and will be sent again.
    case rateLimited(seconds: Int64)
    /// The code is good, but for a result that this device cannot report now. It has not been spent.
    case wrongTestType
    case badURL(String)
    case notJoined
    case notAuthorized
    case wrongProtocol
    case needsDP3T
    case cancelled
    case alreadyReported
    case nothingToReport

    /// The code that Applacovid shows for this cause, where it has one.
    public var code: String? {
        switch self {
        case .server, .badFile: "RTSES"
        case .network: "RTSEN"
        case .signature: "RTSESI"
        case .database: "RTSEDB"
        default: nil
        }
    }

    init(_ error: any Error) {
        switch error as? ClientError {
        case nil: self = error as? DeviceError ?? (error is CancellationError ? .cancelled : .database("\(error)"))
        case .network(let cause): self = .network(cause)
        case .refused(let status, _, let message, _): self = .server("status \(status): \(message)")
        case .unreadable(let cause): self = .server(cause)
        case .signature(let cause): self = .signature(cause)
        case .clockSkew(let offset): self = .clockSkew(seconds: offset.wholeSeconds)
        }
    }
}

extension DeviceError: CustomStringConvertible {
    public var description: String {
        switch self {
        case .server(let cause): "RTSES: the server gave an error (\(cause))"
        case .network(let cause): "RTSEN: \(cause)"
        case .signature(let cause): "RTSESI: the server's signature cannot be trusted: \(cause)"
        case .database(let cause): "RTSEDB: \(cause)"
        case .clockSkew(let seconds):
            "this device's clock is \(seconds.magnitude) seconds \(seconds > 0 ? "ahead" : "behind"); set it right"
        case .codeRefused: "the code is unknown, used or expired; check it, or ask for a new one"
        case .rateLimited(let seconds): "too many wrong codes came from this network; retrying in \(seconds) seconds"
        case .badFile(let cause): "RTSES: \(cause)"
        case .wrongTestType: "the code is for a kind of result that this device cannot report now"
        case .badURL(let cause): cause
        case .notAuthorized: "the user has not agreed to this"
        case .wrongProtocol: "this needs the Apple/Google protocol, and the authority uses DP-3T"
        case .needsDP3T: "this needs DP-3T, and the authority uses the Apple/Google protocol"
        case .cancelled: "it was cancelled"
        case .notJoined: "no health authority has been joined"
        case .alreadyReported: "a positive test has been reported; start again first"
        case .nothingToReport: "this device has no keys, because it has not been tracing"
        }
    }
}
