import CercaBase
import CercaServiceHost
import CercaVerificationAPI
import FoundationEssentials

/// Checks a laboratory's request for a code, and issues it. As on Google's server, an empty field is an absent one.
struct Issuing: Sendable {
    let codes: Codes
    let settings: ExposureSettings

    func issue(_ request: IssueRequest) async throws -> IssueReply {
        guard let type = TestType(rawValue: (request.testType ?? "").lowercased()) else {
            throw APIError("invalid_test_type", "testType must be confirmed, likely, negative or user-report")
        }
        let diagnosis = Codes.Diagnosis(
            type: type, symptomDate: try date(request.symptomDate, "symptomDate", zone: request.tzOffset),
            testDate: try date(request.testDate, "testDate", zone: request.tzOffset))
        guard diagnosis.symptomDate != nil || diagnosis.testDate != nil else {
            throw APIError("missing_date", "give symptomDate or testDate")
        }
        guard let uuid = (request.uuid ?? "").isEmpty ? UUID() : UUID(uuidString: request.uuid ?? "") else {
            throw APIError("unparsable_request", "uuid must be a UUID")
        }
        let phone = try phone(in: request)
        let issued = try await codes.issue(diagnosis, uuid: uuid)
        var reply = IssueReply(uuid: issued.uuid, code: issued.code, expiry: issued.expiresAt)
        reply.phone = phone
        reply.generatedSMS = phone.map { _ in
            settings.smsTemplate.replacing("[authority]", with: settings.authorityName)
                .replacing("[expires]", with: lifetime).replacing(
                    "[code]", with: issued.code.spaced)
        }
        return reply
    }

    /// In symbols that read the same in Spanish, Portuguese and English.
    private var lifetime: String {
        let minutes = settings.codeLifetime.wholeSeconds / 60
        return minutes >= 120 ? "\(minutes / 60) h" : "\(minutes) min"
    }

    private func date(_ text: String?, _ field: String, zone minutes: Double?) throws -> UTCDay? {
        guard let text, !text.isEmpty else { return nil }
        guard let day = UTCDay(text) else {
            throw APIError("unparsable_request", "\(field) must be written YYYY-MM-DD")
        }
        let now = codes.context.clock.now
        let offset = (minutes ?? 0).clamped(to: -720...840)
        let latest = max(now, now + .seconds(offset * 60)).day
        let earliest = now.day.advanced(by: -Codes.oldestDateDays - (offset < 0 ? 1 : 0))
        guard (earliest...latest).contains(day) else {
            throw APIError("invalid_date", "\(field) must be from \(earliest) to \(latest)")
        }
        return day
    }

    /// The number is given back and never stored.
    private func phone(in request: IssueRequest) throws -> String? {
        let phone = (request.phone ?? "").filter { !" -.()".contains($0) }
        let wantsText = request.onlyGenerateSMS == true
        if phone.isEmpty {
            guard !wantsText else { throw APIError("missing_phone", "onlyGenerateSMS needs a phone") }
            return nil
        }
        let digits = phone.trimmingPrefix("+").utf8
        guard (7...15).contains(digits.count), digits.allSatisfy(\.isASCIIDigit) else {
            throw APIError("phone_number_invalid", "phone must have from 7 to 15 digits, as in +52 55 0000 0000")
        }
        // A caller that expects the message to be sent would not look at the text, and the patient would get nothing.
        guard wantsText else {
            throw APIError(
                "sms_failure",
                "this service sends no SMS, and issued no code; set onlyGenerateSMS to get the text, or leave out phone"
            )
        }
        return phone
    }
}
