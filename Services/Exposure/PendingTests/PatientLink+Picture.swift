import CercaBase
import CercaExposureAPI
import CercaPages
import CercaQRReader

extension PatientLink {
    /// One picture at a time, so that cameras cannot take every core, or the memory of many large ones.
    private static let turns = Turns()

    /// Nil when the picture holds no QR code.
    static func find(inPNG file: [UInt8]) async throws -> PatientLink? {
        let outcome = Locked<Result<[String], any Error>?>(nil)
        await turns.take {
            let result = try? await onOwnThread { Result<[String], any Error> { try GreyImage(png: file).qrCodes() } }
                .get()
            outcome.withLock { $0 = result }
        }
        switch outcome.current {
        case nil: throw Failure("there is no thread to read a picture on")
        case .success(let texts): return texts.isEmpty ? nil : try only(among: texts)
        case .failure(let fault):
            let isLarge = fault as? GreyImage.Fault == .tooManyPixels
            throw Mistake(isLarge ? ScanWords.tooLarge : ScanWords.notPNG, field: "picture")
        }
    }

    private static func only(among texts: [String]) throws(Mistake) -> PatientLink {
        let links = Set(texts.compactMap { try? PatientLink($0) })
        guard let link = links.first else { throw Mistake(ScanWords.notPatientCode, field: "picture") }
        guard links.count == 1 else { throw Mistake(ScanWords.several, field: "picture") }
        return link
    }
}
