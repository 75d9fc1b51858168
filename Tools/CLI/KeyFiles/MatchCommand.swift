import CercaCommands
import CercaMatching
import ExposureKit

enum MatchCommand {
    private struct Output: Encodable {
        let sightings: Int
        let keysChecked: Int
        let matchedKeys: Int
        let matchedContacts: [ContactClass: Int]
        let exposureDays: [UTCDay]
        let asOf: Instant

        var text: String {
            let days = exposureDays.isEmpty ? "none" : exposureDays.map(\.description).joined(separator: ", ")
            let classes = ContactClass.allCases.map { "\(matchedContacts[$0] ?? 0) \($0)" }
            return TextTable.render([
                ["Sightings", sightings.grouped], ["Keys checked", keysChecked.grouped],
                ["Keys that matched", matchedKeys.grouped], ["Contacts with them", classes.joined(separator: ", ")],
                ["Exposure days", days], ["As of", asOf.description],
            ])
        }
    }

    private static let sightings = Option(
        required: "sightings", .text("TABLE"), "Columns: time, payload (hex), rssi and, optionally, tx_power.")

    static let command = Command(
        "match", "Match sightings against published key files, as a device would.",
        details: "The result is as of the newest file. Without --public-key, signatures are not checked.",
        options: [sightings.spec, SignatureCheck.keyOption.spec] + RuleFlags.options + TableFlags.options,
        operands: .oneOrMore("FILE")
    ) { invocation in
        let key = try invocation[SignatureCheck.keyOption]
        let rules = try RuleFlags.rules(for: invocation)
        let heard = try TableFlags.read(
            invocation[sightings], columns: SightingsTable.columns, for: invocation, with: SightingsTable.sightings)
        let matcher = ContactMatcher(contacts: rules.contacts(from: heard.compactMap(\.handshake)))

        var matches: [ContactMatcher.Match] = []
        var (keysChecked, newest) = (0, Instant(seconds: 0))
        for path in invocation.operands {
            let file = try BatchFile(path: path)
            if key != nil { try file.check(with: key).requireValid(path) }
            matches += matcher.matches(in: file.batch)
            keysChecked += file.batch.keys.count
            newest = max(newest, file.batch.releaseTime.instant)
        }
        let contacts = Set(matches.flatMap(\.contacts))
        let output = Output(
            sightings: heard.count, keysChecked: keysChecked, matchedKeys: Set(matches.map(\.key)).count,
            matchedContacts: rules.tally(contacts),
            exposureDays: rules.exposureDays(matched: contacts, today: newest.day), asOf: newest)
        try invocation.finish(output, text: output.text)
    }
}
