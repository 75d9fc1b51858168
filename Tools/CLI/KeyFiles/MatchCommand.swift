import CercaCommands
import CercaExposure
import CercaMatching
import CercaTableFlags
import ExposureKit
import GAEN

enum MatchCommand {
    private struct Output: Encodable {
        let sightings: Int
        let keysChecked: Int
        let matchedKeys: Int
        /// Only DP-3T has contacts.
        let matchedContacts: [ContactClass: Int]?
        let exposureDays: [UTCDay]
        let asOf: Instant

        var text: String {
            let days = exposureDays.isEmpty ? "none" : exposureDays.map(\.description).joined(separator: ", ")
            var rows = [
                ["Sightings", sightings.grouped], ["Keys checked", keysChecked.grouped],
                ["Keys that matched", matchedKeys.grouped],
            ]
            if let matchedContacts {
                let classes = ContactClass.allCases.map { "\(matchedContacts[$0] ?? 0) \($0)" }
                rows.append(["Contacts with them", classes.joined(separator: ", ")])
            }
            return TextTable.render(rows + [["Exposure days", days], ["As of", asOf.description]])
        }
    }

    private static let sightings = Option(
        required: "sightings", .text("TABLE"), "Columns: time, payload (hex), rssi and, optionally, tx_power.")

    static let command = Command(
        "match", "Match sightings against published key files, as a device would.",
        details: """
            Files are GAEN export zips, for 20-byte payloads, or DP-3T batches, for 16-byte ones. The result is as of \
            the newest file. Without --public-key, signatures are not checked.
            """,
        options: [sightings.spec, SignatureCheck.keyOption.spec, riskFlag.spec] + RuleFlags.options
            + TableFlags.options,
        operands: .oneOrMore("FILE")
    ) { invocation in
        let key = try invocation[SignatureCheck.keyOption]
        let rules = try RuleFlags.rules(for: invocation)
        let configuration = try invocation[riskFlag] ?? .standard
        let heard = try TableFlags.read(
            invocation[sightings], columns: SightingsTable.columns, for: invocation, with: SightingsTable.sightings)

        var batches = BatchFindings(sightings: heard, rules: rules)
        var exportFiles: [ExportFile] = []
        for path in invocation.operands {
            switch try KeyFile(path: path) {
            case .batch(let file): try batches.add(file, checkedWith: key)
            case .export(let file): exportFiles.append(file)
            }
        }
        let exports = try await ExportFindings(of: exportFiles, checkedWith: key, sightings: heard)
        let hasBatches = exportFiles.count < invocation.operands.count
        for (isUsed, length, kind) in [(hasBatches, 16, "DP-3T batches"), (!exportFiles.isEmpty, 20, "GAEN exports")] {
            guard isUsed, !heard.isEmpty, !heard.contains(where: { $0.payload.count == length }) else { continue }
            invocation.note("No sighting has the \(length)-byte payload that \(kind) are matched against.")
        }

        // An export need not say when it was made.
        let asOf = [batches.newest, exports.newest].compactMap { $0 }.max() ?? heard.map(\.time).max()
        let now = asOf ?? Instant(seconds: 0)
        let days =
            rules.exposureDays(matched: batches.contacts, today: now.day)
            + configuration.exposureDays(for: exports.matches, today: now.day)
        let output = Output(
            sightings: heard.count, keysChecked: batches.keysChecked + exports.keysChecked,
            matchedKeys: batches.keys.count + exports.matchedKeys,
            matchedContacts: hasBatches ? rules.tally(batches.contacts) : nil, exposureDays: Set(days).sorted(),
            asOf: now)
        try invocation.finish(output, text: output.text)
    }
}
