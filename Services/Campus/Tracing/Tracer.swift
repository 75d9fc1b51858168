import CercaBase
import CercaCampusAPI
import CercaStorage

/// Keeps `findings` and `trace_rooms` true to the records.
package struct Tracer: Sendable {
    let campus: Campus

    package init(_ campus: Campus) {
        self.campus = campus
    }

    /// Traces the case now, and again whenever an input changes. With nil it warns nobody, and its findings go.
    package func set(_ inquiry: Inquiry?, ofCase id: Int, in transaction: Transaction) throws {
        try transaction.lock("tracing")
        let old = try transaction.inquiry(ofCase: id)
        guard inquiry != old else { return }
        if let inquiry {
            try transaction.store(inquiry, ofCase: id)
            if inquiry.rule != old?.rule {
                // Where the records have expired, a new rule cannot show that a notified contact was none.
                try transaction.execute(
                    """
                    DELETE FROM findings WHERE case_id = \(id)
                        AND person_id NOT IN (SELECT person_id FROM contacts WHERE case_id = \(id) AND state = 'notified')
                    """)
            }
            _ = try trace(id, inquiry, in: transaction)
        } else {
            try transaction.execute("DELETE FROM traces WHERE case_id = \(id)")
        }
        try Contacts(campus).settle(case: id, in: transaction)
    }

    /// Catches up with every change. Call it before showing or acting on findings.
    package func refresh() async throws {
        let isBehind: Bool = try await campus.database.read {
            try $0.value(
                "SELECT EXISTS (SELECT 1 FROM changes) OR EXISTS (SELECT 1 FROM traces WHERE due_at <= \(campus.now))")
        }
        guard isBehind else { return }
        // A transaction for each case, so that check-ins get their turn between them.
        for id in try await campus.database.write({ try casesDue(in: $0) }) {
            try await campus.database.write { try retrace(id, mayRelease: false, in: $0) }
        }
    }

    /// The same inside a transaction, for a preview that is rolled back. Only a change whose effects an officer is shown
    /// `mayRelease` a notified contact, or shorten their days.
    package func refresh(mayRelease: Bool = false, in transaction: Transaction) throws {
        for id in try casesDue(in: transaction) { try retrace(id, mayRelease: mayRelease, in: transaction) }
    }

    private func casesDue(in transaction: Transaction) throws -> [Int] {
        try transaction.lock("tracing")
        try transaction.takeChanges()
        return try transaction.values("SELECT case_id FROM traces WHERE due_at <= \(campus.now) ORDER BY case_id DESC")
    }

    private func retrace(_ id: Int, mayRelease: Bool, in transaction: Transaction) throws {
        try transaction.lock("tracing")
        guard let inquiry = try transaction.inquiry(ofCase: id, where: "due_at <= \(campus.now)") else { return }
        guard try trace(id, inquiry, in: transaction) else { return }
        try Contacts(campus).settle(case: id, mayRelease: mayRelease, in: transaction)
    }

    /// Gives whether the findings changed.
    private func trace(_ id: Int, _ inquiry: Inquiry, in transaction: Transaction) throws -> Bool {
        let trace = try Trace(inquiry, at: campus.now, time: campus.time, in: transaction)
        try transaction.execute("UPDATE traces SET due_at = \(trace.due) WHERE case_id = \(id)")
        // What was found from records that have since expired still happened.
        let expiredBefore = campus.now - campus.retention + Records.longest
        let isPartial = inquiry.infectious.lowerBound < expiredBefore
        try transaction.store(trace.rooms, ofCase: id, keeping: isPartial ? inquiry.infectious : nil)
        return try transaction.store(trace.contacts, ofCase: id, keeping: isPartial ? inquiry.infectious : nil)
    }
}
