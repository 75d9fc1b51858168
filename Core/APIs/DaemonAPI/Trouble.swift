/// Something that is wrong, and how to mend it. It is both an entry of the status and the error of every call.
public struct Trouble: Error, Hashable, Codable, Sendable, CustomStringConvertible {
    /// For programs. Expect new ones.
    public struct Code: RawRepresentable, Hashable, Codable, Sendable {
        public let rawValue: String

        public init(rawValue: String) {
            self.rawValue = rawValue
        }

        /// No daemon answers on the socket.
        public static let notRunning = Code(rawValue: "notRunning")
        public static let notJoined = Code(rawValue: "notJoined")
        public static let noConsent = Code(rawValue: "noConsent")
        public static let tracingOff = Code(rawValue: "tracingOff")
        /// Tracing ended with a report.
        public static let reported = Code(rawValue: "reported")
        /// The code is unknown, used or expired.
        public static let codeRefused = Code(rawValue: "codeRefused")
        /// The report did not get through, but is saved and will be sent again.
        public static let reportPending = Code(rawValue: "reportPending")
        /// A value in the request breaks a rule.
        public static let badRequest = Code(rawValue: "badRequest")
    }

    public let code: Code
    /// One short sentence.
    public let cause: String
    /// One or two sentences, which may hold a command.
    public let remedy: String
    /// Technical words in English, such as Applacovid's `RTSEN` and the network's own error.
    public let detail: String?

    package init(_ code: Code, cause: String, remedy: String, detail: String? = nil) {
        self.code = code
        self.cause = cause
        self.remedy = remedy
        self.detail = detail
    }

    public var description: String { "\(cause) \(remedy)" + (detail.map { " (\($0))" } ?? "") }
}
