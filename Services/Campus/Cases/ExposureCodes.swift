import CercaAccounts
import CercaBase
import CercaCampusAPI
import CercaCommands
import CercaHTTPTypes
import CercaPages
import CercaServiceHost
import CercaStorage
import CercaText
import CercaVerificationAPI

/// Asks the exposure service for codes. It is told dates and nothing else, and nothing of its answer is kept.
struct ExposureCodes: Sendable {
    private static let urlOption = Option(
        "campus-exposure-url", .text("URL"), "An exposure service that issues codes for confirmed cases."
    ).setting
    private static let keyOption = Option(
        "campus-exposure-key", .text("KEY"), "An admin API key of that service. Give it in the environment or a file."
    ).setting

    static let options = [urlOption.spec, keyOption.spec]

    private let campus: Campus
    let client = Locked<VerificationClient?>(nil)
    /// Whether the settings say that an exposure service runs at this site.
    let hasNeighbour: Bool

    init(_ campus: Campus, invocation: Invocation) throws {
        self.campus = campus
        hasNeighbour = try invocation[Neighbours.option]?.contains("exposure") == true
        switch try (invocation[Self.urlOption], invocation[Self.keyOption]) {
        case (let url?, let key?): try connect(to: url, key: key)
        case (nil, nil): break
        default: throw Failure("give both --campus-exposure-url and --campus-exposure-key, or neither")
        }
    }

    var isConnected: Bool { client.current != nil }

    func connect(to url: String, key: String) throws {
        do {
            let new = try VerificationClient(url: url, apiKey: key)
            client.withLock { $0 = new }
        } catch {
            throw Failure("--campus-exposure-url: \(error)")
        }
    }

    func issue(forCase id: Int, by actor: Actor) async throws -> ExposureCode {
        let (record, request) = try await campus.database.read { try prepare(id, in: $0) }
        guard let client = client.current else { throw Self.notConnected }
        let reply: IssueReply
        do {
            reply = try await client.issue(request)
        } catch {
            throw Self.mistake(for: error)
        }
        try await campus.database.write { transaction in
            let log = HealthLog(campus, officer: actor)
            let summary = Phrase(
                en: "Exposure code issued", es: "Código de exposición emitido", pt: "Código de exposição emitido")
            try log.add(.detail, summary, of: record.person.id, case: id, in: transaction)
            try log.audit(.change, about: [record.person.id], in: transaction)
        }
        return ExposureCode(code: reply.code.spaced, expiresAt: Instant(seconds: reply.expiresAtTimestamp))
    }

    private func prepare(_ id: Int, in transaction: Transaction) throws -> (CaseRecord, IssueRequest) {
        let record = try transaction.caseRecord(id)
        guard record.details.classification == .confirmed else { throw Self.notConfirmed }
        let samples = try transaction.heldResults(where: "case_id = \(id) AND counts").map(\.result.sample)
        let onset = record.details.onset ?? samples.compactMap(\.onset).min()
        let tested = samples.map(\.sampledOn).min() ?? (onset == nil ? record.dayZero : nil)
        var request = IssueRequest(testType: .confirmed, symptomDate: onset, testDate: tested)
        request.tzOffset = Double(campus.time.offset(at: campus.now).wholeSeconds / 60)
        return (record, request)
    }

    private static func mistake(for error: ClientError) -> Mistake {
        switch error {
        case .refused(_, "invalid_date"?, _, _):
            let message = Phrase(
                en: "The exposure service refuses this case's dates. It issues codes only for recent cases.",
                es:
                    "El servicio de exposición rechaza las fechas de este caso. Solo emite códigos para casos recientes.",
                pt: "O serviço de exposição recusa as datas deste caso. Ele só emite códigos para casos recentes.")
            return Mistake(message, status: .conflict)
        case .refused(401, _, _, _), .refused(403, _, _, _):
            let message = Phrase(
                en: "The exposure service refuses our key. Ask the operator to check --campus-exposure-key.",
                es: "El servicio de exposición rechaza nuestra clave. Pide que revisen --campus-exposure-key.",
                pt: "O serviço de exposição recusa nossa chave. Peça que confiram --campus-exposure-key.")
            return Mistake(message, status: .serviceUnavailable)
        default:
            let message = Phrase(
                en: "The exposure service gave no code. Try again in a few minutes.",
                es: "El servicio de exposición no dio un código. Intenta de nuevo en unos minutos.",
                pt: "O serviço de exposição não deu um código. Tente de novo em alguns minutos.")
            return Mistake(message, status: .serviceUnavailable)
        }
    }

    private static let notConfirmed = Mistake(
        Phrase(
            en: "Only a confirmed case gets a code.", es: "Solo un caso confirmado recibe un código.",
            pt: "Só um caso confirmado recebe um código."), status: .conflict)

    private static let notConnected = Mistake(
        Phrase(
            en: "No exposure service is connected. Ask the operator to set --campus-exposure-url and its key.",
            es: "No hay un servicio de exposición conectado. Pide que configuren --campus-exposure-url y su clave.",
            pt: "Não há serviço de exposição conectado. Peça que configurem --campus-exposure-url e sua chave."),
        status: .conflict)
}

extension CampusService {
    /// For an exposure service whose address and admin key are known only once it is serving. One that the settings
    /// name is kept.
    package func connectExposureService(at url: String, key: String) throws {
        for case let health as HealthFeature in features where !health.exposureCodes.isConnected {
            try health.exposureCodes.connect(to: url, key: key)
        }
    }
}
