import CercaBase
import CercaCampusAPI
import CercaFuzzKit
import CercaHTTPTypes
import CercaSQLiteDriver
import CercaServiceHost
import CercaStorage
import CercaText

@testable import CercaCampus
@testable import CercaCommands

/// A campus in memory that holds the example people and rooms.
private let campus = Result {
    try waiting {
        var context = try await ServiceContext(
            for: CampusService.self, database: .sqliteInMemory(), secretsFolder: scratchFolder.get().path("secrets"))
        context.clock = SimulatedClock(fuzzingTime)
        let command = Command("campus", "", options: CampusService.options) { _ in }
        let invocation = try Invocation(
            Arguments(["--time-zone", "America/Santiago"], for: command), of: command, in: command, environment: [:],
            console: Console())
        let campus = try await Campus(context, invocation: invocation)
        for kind in [ImportKind.people, .rooms] {
            let file = ExampleFile.bytes(of: kind, in: .english, today: fuzzingTime.day)
            try await Importer(campus).run(ImportRequest(kind, from: .bytes(file, name: "example")), by: .operatorShell)
        }
        return campus
    }
}

private func importTarget(_ kind: ImportKind, sources: String...) -> FuzzTarget {
    FuzzTarget(
        "campus-\(kind.rawValue)",
        sources: (sources + ["Reading/Row+Campus"]).map { "Services/Campus/Imports/\($0).swift" },
        seeds: Language.allCases.map { ExampleFile.bytes(of: kind, in: $0, today: fuzzingTime.day) }
    ) { input in
        var request = ImportRequest(kind, from: .path(try input.saved(as: "table")))
        request.isDryRun = true
        let importer = Importer(try campus.get())
        do {
            let summary = try waiting { [request] in try await importer.run(request, by: .operatorShell) }
            require(
                summary.read == summary.accepted + summary.duplicate + summary.rejected,
                "rows read = accepted + duplicate + rejected")
        } catch let error as DatabaseError {
            require(false, "no file makes the store fail: \(error)")
        }
    }
}

private let profile =
    "name=A&disease=B&source=a|b|c&sourceDate=2026-03-01&metres=1,5&counting=24h&symptoms=a%0Ab&isolationAdvice=a"
    + "&quarantineAdvice=b&minutes=15&lingerMinutes=0&infectiousDaysBefore=2&infectiousDaysAfter=10&isolationDays=7"
    + "&quarantineDays=7&reinfectionDays=90&switches=rooms"

let campusTargets: [FuzzTarget] = [
    importTarget(.people, sources: "Kinds/PeopleRows"),
    importTarget(.rooms, sources: "Kinds/RoomRows"),
    importTarget(.timetable, sources: "Kinds/LessonRows", "Reading/GroupColumns"),
    importTarget(.enrolments, sources: "Kinds/MembershipRows"),
    importTarget(.residences, sources: "Kinds/MembershipRows"),
    importTarget(.stays, sources: "Kinds/StayRows", "Reading/SpanColumns"),
    importTarget(.encounters, sources: "Kinds/EncounterRows"),
    importTarget(.results, sources: "Kinds/ResultRows", "Kinds/Reading+Written"),
    .text(
        "campus-typed",
        sources: ["Stays/Codes/TypedCode", "Rooms/OpeningHours", "People/PersonDetails"].map {
            "Services/Campus/\($0).swift"
        },
        seeds: ["https://a.example/r/7K2O-9x1l", "07:30", "012.345.678"]
    ) { text in
        _ = (PersonDetails.key(ofEnrolment: text), try? NoticeText(["en": text, "es": "a"]))
        try acceptedByAny(
            roundTrip(TypedCode(typed: text)) { TypedCode(typed: $0.description) }, OpeningHours.minutes(in: text),
            PersonDetails.plainDigits(of: text))
    },
    FuzzTarget(
        "campus-forms",
        sources: ["Profiles/ProfileForm", "Cases/CaseForm", "Results/SampleForm"].map { "Services/Campus/\($0).swift" },
        texts: [profile, "classification=confirmed&onset=2026-03-01&note=a", "reading=positive&sampledOn=2026-03-01"]
    ) { input in
        let form = try Form(encoded: input)
        try acceptedByAny(try? ProfileForm.read(form).check(), try? CaseForm.read(form), try? SampleForm.read(form))
    },
]
