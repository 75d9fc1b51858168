import CercaBase
import CercaProtobuf

/// Reads an export file in one pass, holding a few hundred kilobytes of it at a time.
///
/// The signature covers the whole file, so no record may be acted on until `trustedSummary()` has returned.
package final class ExportReader {
    /// With this much in hand, the next field is either whole or over the limit. A tag and a length take 20 at most.
    private static let lookahead = ExportFile.fieldByteLimit + 20
    private static let windowSize = 4 * ExportFile.fieldByteLimit

    private let name: String
    private let trust: ExportTrust
    private let stream: ExportStream
    private let check: SignatureCheck
    private var window: [UInt8] = []
    private var bytesRead = 0
    private var hasReadAll = false
    private var found = ExportSummary()

    package init(_ file: ExportFile, trusting trust: ExportTrust) throws(Failure) {
        name = file.name
        self.trust = trust
        stream = try ExportStream(file)
        check = SignatureCheck(signatureFile: stream.signatureFile, trust: trust)
        try fillWindow()
        guard window.starts(with: Export.header) else {
            throw Failure("\(name) is not an export file: its \(Export.contentsName) does not begin \"EK Export v1\"")
        }
        window.removeFirst(Export.header.count)
    }

    /// From 0 to 1.
    package var fractionRead: Double { Double(bytesRead - window.count) / Double(max(stream.size, 1)) }

    /// Complete once `nextRecords()` has returned nil.
    package var summary: ExportSummary { check.judging(found) }

    /// The next few thousand keys, or nil at the end.
    package func nextRecords() throws(Failure) -> [KeyRecord]? {
        try fillWindow()
        if window.isEmpty { return nil }
        do {
            let (records, used) = try parse(window, upTo: hasReadAll ? window.count : window.count - Self.lookahead)
            window.removeFirst(used)
            return records
        } catch {
            throw Failure("\(name) is damaged or was altered: \((error as? ProtobufError)?.message ?? "\(error)")")
        }
    }

    /// Reads whatever is left, and throws unless the signature satisfies the trust that was asked for.
    package func trustedSummary() throws(Failure) -> ExportSummary {
        while try nextRecords() != nil {}
        let summary = summary
        if case .unchecked = trust { return summary }
        guard summary.signature == .valid else {
            throw Failure("\(name) cannot be trusted: \(summary.signatureProblem ?? "it has no signature")")
        }
        return summary
    }

    private func fillWindow() throws(Failure) {
        while !hasReadAll, window.count < Self.windowSize {
            guard let piece = try stream.nextPiece() else {
                hasReadAll = true
                return
            }
            check.add(piece)
            bytesRead += piece.count
            window += piece
        }
    }

    /// Takes the fields that begin before `stop`.
    private func parse(_ window: [UInt8], upTo stop: Int) throws -> (records: [KeyRecord], used: Int) {
        let bytes = window.span
        var records: [KeyRecord] = []
        records.reserveCapacity(stop / 24)
        var (revised, skipped) = (0, 0)
        var cursor = ProtobufCursor(over: 0..<bytes.count)
        while cursor.position < stop, let (field, value) = try nextField(&cursor, in: bytes) {
            guard field == 7 || field == 8, case .bytes(let range) = value else {
                try note(field, value, in: window)
                continue
            }
            if let record = try KeyRecord(at: range, in: bytes, isRevised: field == 8) {
                records.append(record)
                if record.isRevised { revised += 1 }
            } else {
                skipped += 1
            }
        }
        found.keyCount += records.count - revised
        found.revisedKeyCount += revised
        found.skippedKeys += skipped
        return (records, cursor.position)
    }

    @inline(__always)
    private func nextField(
        _ cursor: inout ProtobufCursor, in bytes: Span<UInt8>
    ) throws -> (UInt64, ProtobufCursor.Value)? {
        let field: (field: UInt64, value: ProtobufCursor.Value)?
        do {
            field = try cursor.next(in: bytes)
        } catch {
            throw error == .cutShort && !hasReadAll ? Self.oversizedField : error
        }
        if case .bytes(let range) = field?.value, range.count > ExportFile.fieldByteLimit { throw Self.oversizedField }
        return field
    }

    private static let oversizedField = Failure(
        "a field is larger than the limit of \(ExportFile.fieldByteLimit.grouped) bytes")

    private func note(_ field: UInt64, _ value: ProtobufCursor.Value, in window: [UInt8]) throws(Failure) {
        switch (field, value) {
        case (1, .fixed64(let seconds)): found.start = Instant(seconds: Int64(clamping: seconds))
        case (2, .fixed64(let seconds)): found.end = Instant(seconds: Int64(clamping: seconds))
        case (3, .bytes(let range)): found.region = window[range].text
        case (4, .integer(let number)): found.batchNumber = Int(Int32(truncatingIfNeeded: number))
        case (5, .integer(let number)): found.batchSize = Int(Int32(truncatingIfNeeded: number))
        case (6, .bytes(let range)):
            guard found.signers.count < Export.signatureLimit else {
                throw Failure("it names more than the limit of \(Export.signatureLimit) signers")
            }
            found.signers.append(try SignerInfo(protobuf: window[range]))
        default: break
        }
    }
}
