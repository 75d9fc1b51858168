import CercaAccounts
import CercaBase
import CercaPages
import CercaText
import CercaTrackingAPI

/// Where members export their history, and import tracks.
struct FilesPage: Sendable {
    let files: FilesFeature

    func add(to routes: inout SiteRoutes) {
        routes.form(Places.files.pattern, as: .members, bodyLimit: FilesFeature.uploadLimit) { visit in
            _ = try await files.tracking.membership(of: visit)
            return try page(after: nil)
        } submit: { visit in
            let file = try visit.form.file("file")
            let receipt = try await files.receive(file.bytes, named: file.name.quoted, from: visit, isDryRun: false)
            guard receipt.read > 0 else { throw Mistake(FileWords.noPoints, field: "file") }
            return try page(after: receipt)
        }
    }

    private func page(after receipt: TrackReceipt?) throws -> Page {
        let formats = Field("format", FileWords.format).select(TrackFormat.allCases.map { ($0.rawValue, $0.title) })
        let export: HTML = """
            <p>\(FileWords.exportHint)</p><form action="/tracking/api/tracks">\(try DateRange().fields(isOptional: true))\
            \(formats)<button>\(FileWords.download)</button></form>
            """
        // Loggers give NMEA files any extension, and phones hide the kinds that they do not know.
        let file = Field("file", FileWords.file, hint: FileWords.fileHint).file(accept: "*/*")
        let upload = HTML.form(Places.files.path, submit: FileWords.submit, hasFile: true, file)
        let cards: [HTML] = [
            .card(FileWords.importing, "<p>\(FileWords.importHint)</p>\(upload)"), .card(FileWords.export, export),
        ]
        return Page(settings: Places.files.title, body: #"\#(receipt.map(report))<div class="grid">\#(cards)</div>"#)
    }

    private func report(_ receipt: TrackReceipt) -> HTML {
        let reasons: [HTML] = receipt.rejections.map { "<li>\(FileWords.reason($0.reason)): \(number: $0.count)</li>" }
        let body: HTML = """
            <p>\(FileWords.summary(receipt))</p>\(if: !reasons.isEmpty, "<ul>\(reasons)</ul>")\
            <p><a href="\(url: Places.trips.path)">\(FileWords.seeTrips)</a></p>
            """
        return .notice(receipt.rejected == 0 ? .good : .warn, body)
    }
}
