import CercaCampusAPI
import CercaTables

/// The export of cases.
enum CaseTable {
    private static let header = [
        "case", "name", "enrolment", "email", "phone", "unit", "profile", "classification", "awaits_review", "outcome",
        "reported_by", "reported_on", "day_zero", "calculated_last_day", "restriction_today", "last_day_at_home",
    ]

    static func csv(_ cases: [CaseRecord], standings: [Person.ID: Standing]) -> [UInt8] {
        var writer = CSVWriter(header: header)
        for record in cases {
            let (person, details) = (record.person, record.details)
            let standing = standings[person.id] ?? .free
            let texts: [String?] = [
                person.name, person.enrolment, person.email, person.phone, person.unit, record.profileName,
                details.classification.rawValue, record.awaitsReview ? "yes" : "no", details.outcome?.rawValue,
                record.reportedBy.rawValue, record.reportedOn.description, record.dayZero.description,
                record.isolationLastDay?.description, standing.restriction.rawValue, standing.lastDay?.description,
            ]
            writer.add([.integer(record.id)] + texts.map { $0.map(CSVWriter.Cell.text) ?? .empty })
        }
        return writer.bytes
    }
}
