import CercaBase
import CercaExposureAPI
import DP3T

/// Something that is published once, and then never changes.
enum PublishedFile: Hashable, Sendable {
    enum Format: String, CaseIterable {
        case protobuf = "v1/exposed"
        case json = "v1/exposedjson"
    }

    case batch(ReleaseTime, Format)
    case signature(ReleaseTime, Format)
    case lossNotice(ReleaseTime)
    case export(ExportName, start: Instant, end: Instant)

    static let folders = Format.allCases.map(\.rawValue) + ["exports"]

    /// Nil for a path that no published file has.
    init?(path: String) {
        let numbers = path.drop { $0 != "/" }.split { !$0.isNumber }.compactMap { Int64($0) }
        var candidates: [PublishedFile] = []
        if numbers.count == 1, let release = ReleaseTime(milliseconds: numbers[0]) {
            candidates = Self.files(of: release) + [.lossNotice(release)]
        } else if numbers.count == 3 {
            let (start, end) = (Instant(seconds: numbers[0]), Instant(seconds: numbers[1]))
            candidates = [.export(ExportName(start: start, end: end, part: Int(numbers[2])), start: start, end: end)]
        }
        guard let file = candidates.first(where: { $0.path == path }) else { return nil }
        self = file
    }

    /// A signature comes before its batch, so that whoever finds the batch can check it.
    static func files(of release: ReleaseTime) -> [PublishedFile] {
        Format.allCases.flatMap { [.signature(release, $0), .batch(release, $0)] }
    }

    /// From the service's base URL, or from the published folder.
    var path: String {
        switch self {
        case .batch(let release, let format): "\(format.rawValue)/\(release.milliseconds)"
        case .signature(let release, let format): Self.batch(release, format).path + ResponseSignature.suffix
        case .lossNotice(let release): Self.batch(release, .protobuf).path + LostBatchNotice.suffix
        case .export(let name, _, _): name.path
        }
    }

    /// When it became public.
    var time: Instant {
        switch self {
        case .batch(let release, _), .signature(let release, _), .lossNotice(let release): release.instant
        case .export(_, _, let end): end
        }
    }

    var isExport: Bool {
        if case .export = self { true } else { false }
    }
}

/// A place that holds published files. What it gives is believed only once its signature has been checked.
protocol PublishedSource: Sendable {
    func files() async throws -> [PublishedFile]

    /// Nil if it is not there.
    func contents(of file: PublishedFile) async throws -> [UInt8]?

    func keyList() async throws -> SignedKeyList?
}

/// The list of signing keys, as the root key signed it.
struct SignedKeyList: Sendable {
    let text: String
    let endorsements: [String]
}
