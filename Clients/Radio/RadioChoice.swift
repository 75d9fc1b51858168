import CercaBase

/// A back end and its adapter, written as `mgmt`, `mgmt:hci1`, `hci:hci0` or `hci:SOCKET`.
public enum RadioChoice: Hashable, Sendable, LosslessStringConvertible {
    /// The kernel's management socket, beside bluetoothd. With no number, the first adapter that can do the job.
    case management(adapter: UInt16?)
    /// Exclusive HCI over a user channel, which takes the adapter away from the desktop.
    case userChannel(adapter: UInt16)
    /// Exclusive HCI, in H4 framing, over the Unix socket at this path.
    case socket(String)

    public init?(_ text: String) {
        let parts = text.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
        let target = parts.dropFirst().first
        let number = target.flatMap { $0.hasPrefix("hci") ? UInt16($0.dropFirst(3)) : nil }
        switch (parts.first, target, number) {
        case ("mgmt", nil, _): self = .management(adapter: nil)
        case ("mgmt", _, let number?): self = .management(adapter: number)
        case ("hci", _, let number?): self = .userChannel(adapter: number)
        case ("hci", let path?, nil) where !path.isEmpty: self = .socket(String(path))
        default: return nil
        }
    }

    public var description: String {
        switch self {
        case .management(let adapter): "mgmt" + (adapter.map { ":hci\($0)" } ?? "")
        case .userChannel(let adapter): "hci:hci\(adapter)"
        case .socket(let path): "hci:\(path)"
        }
    }
}
