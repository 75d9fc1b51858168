import CercaBase

/// Where a publisher puts a case file. Some put each release's date in its name.
struct CaseSource: Sendable {
    /// How far back a dated release is looked for.
    static let daysBack = 7

    let template: String

    init(_ template: String) throws(Failure) {
        self.template = template
        guard try !address(on: UTCDay(number: 0)).path.contains("{") else {
            throw Failure("the only placeholders are {yyyymmdd}, {yymmdd} and {yyyy-mm-dd}")
        }
    }

    var isDated: Bool { template.contains("{") }

    func address(on day: UTCDay) throws(Failure) -> WebAddress {
        let digits = day.description.filter(\.isNumber)
        return try WebAddress(
            template.replacing("{yyyymmdd}", with: digits).replacing("{yymmdd}", with: digits.dropFirst(2))
                .replacing("{yyyy-mm-dd}", with: day.description))
    }
}
