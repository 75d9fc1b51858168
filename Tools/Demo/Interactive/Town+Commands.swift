import CercaCommands
import CercaExposure
import CercaStage
import ExposureKit

extension Town {
    /// In dB. The defaults of both protocols count the first as near, and not the second.
    private static let ranges: [String: Int8] = ["near": 50, "far": 85]

    static let help = TextTable.render([
        ["near A B", "Bring two people together. \"far A B\" leaves them in range, but not near."],
        ["apart [A B]", "Part those two, or everyone."],
        ["wait TIME", "Let time pass, as in 30m, 6h or 2d."],
        ["code", "Issue a code for a positive test."],
        ["confirm LINK", "Publish the key in a patient's QR code, as staff do for a positive test."],
        ["bluetooth A off|on", "Switch someone's adapter."],
        ["server off|on", "Switch the authority's server."],
        ["status, help, quit", ""],
    ])

    /// Does what the line says, and gives the reply.
    package func perform(_ line: String) async throws -> String {
        let words = line.split(whereSeparator: \.isWhitespace).map(String.init)
        let (verb, rest) = (words.first?.lowercased() ?? "", Array(words.dropFirst()))
        switch (verb, rest.count) {
        case ("", 0): return ""
        case ("near", 2), ("far", 2), ("apart", 2): air.ranges[try pair(rest)] = Self.ranges[verb]
        case ("apart", 0): air.ranges = [:]
        case ("wait", 1):
            guard let time = Duration(spelled: rest[0]), time <= .days(30) else {
                throw Failure("give up to 30 days, with a unit, as in 30m, 6h or 2d")
            }
            await wait(time)
        case ("code", 0): return "The code is \(try await issueCode().spaced). It works once, within 24 hours."
        case ("confirm", 1...):
            let upload = KeyUpload(
                keys: [try PatientLink(rest.joined(separator: " ")).key], code: try await issueCode())
            try await ExposureClient(url: stage.server.url, trusting: dp3tKeys(), clock: stage.clock).upload(upload)
            return "The key will be in the next batch, within two hours."
        case ("bluetooth", 2): try resident(rest[0]).radio.setPowered(Self.isOn(rest[1]))
        case ("server", 1): try await setServing(Self.isOn(rest[0]))
        case ("status", 0): break
        case ("help", 0): return Self.help
        default: throw Failure("the commands are:\n\(Self.help)")
        }
        return try await summary()
    }

    private func summary() async throws -> String {
        var rows: [[String]] = []
        for resident in residents {
            let status = try await resident.device.status()
            let company = residents.compactMap { other in
                air.ranges[[resident.name, other.name]].map {
                    "\($0 == Self.ranges["near"] ? "near" : "in range of") \(other.name)"
                }
            }
            let isTracing = status.isTracing && resident.radio.status.problem == nil
            rows.append([
                "  " + resident.name, status.state.rawValue, isTracing ? "tracing" : "not tracing",
                company.isEmpty ? "alone" : company.joined(separator: ", "),
            ])
        }
        let now = stage.clock.now
        return "\(now.day) \(now.timeOfDay.prefix(5)) UTC\n" + TextTable.render(rows)
    }

    private func issueCode() async throws -> VerificationCode {
        try await stage.service.codes.issue(onset: stage.clock.now.day).code
    }

    private func dp3tKeys() async throws -> [VerifyingKey] {
        try await ExposureClient(url: stage.server.url, trusting: [], clock: stage.clock)
            .profile(fingerprint: stage.fingerprint).keyList.dp3tKeys.map(\.key)
    }

    private func pair(_ names: [String]) throws(Failure) -> Set<String> {
        let pair = Set(try names.map(resident).map(\.name))
        guard pair.count == 2 else { throw Failure("name two different people") }
        return pair
    }

    private func resident(_ name: String) throws(Failure) -> Resident {
        guard let found = residents.first(where: { $0.name.lowercased() == name.lowercased() }) else {
            throw Failure("\(name.quoted) is not one of \(residents.map(\.name).joined(separator: ", "))")
        }
        return found
    }

    private static func isOn(_ word: String) throws(Failure) -> Bool {
        guard let isOn = ["on": true, "off": false][word.lowercased()] else { throw Failure("say on or off") }
        return isOn
    }
}
