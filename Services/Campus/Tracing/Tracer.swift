import CercaStorage

/// Keeps `findings` and `trace_rooms` true to the records.
package struct Tracer: Sendable {
    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// Traces the case now, and again whenever an input changes. With nil it warns nobody, and its findings go.
    package func set(_ inquiry: Inquiry?, ofCase id: Int, in transaction: Transaction) throws {}

    /// Catches up with every change. Call it before showing or acting on findings.
    package func refresh() async throws {}

    /// The same inside a transaction, for a preview that is rolled back.
    package func refresh(in transaction: Transaction) throws {}
}
