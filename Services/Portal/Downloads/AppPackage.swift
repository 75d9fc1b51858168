import CercaBase
import CercaHTTPClient
import CercaPages
import CercaText

/// A file that people can install. The operator hosts it; the portal only lists it.
struct AppPackage: Encodable, Sendable {
    enum Platform: String, CaseIterable, Encodable, Sendable {
        case linux, android, ios

        var title: String {
            switch self {
            case .linux: "Linux"
            case .android: "Android"
            case .ios: "iPhone"
            }
        }
    }

    static let urlLimit = 1000
    static let versionLimit = 60

    let platform: Platform
    let version: String
    let url: String
    /// Nil for a phone app, whose link may lead to a store and not to a file.
    let sha256: String?

    /// What a browser will call the file, unless the address does not say, or says it in a way unfit for a shell.
    var fileName: String? {
        let parts = url.prefix { !"?#".contains($0) }.split(separator: "/").dropFirst(2)
        guard let name = parts.last.flatMap({ String(percentEncoded: $0.utf8) }), name.contains("."),
            name.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || " ._+~-".contains($0)) })
        else { return nil }
        return name
    }

    func check() throws(Mistake) {
        try Mistake.checkLine(version, limit: Self.versionLimit, field: "version")
        guard url.utf8.count <= Self.urlLimit, url.utf8.allSatisfy({ $0 > 32 && $0 < 127 }), hasSafeScheme else {
            let message = Phrase(
                en:
                    "Give an https:// address of up to \(Self.urlLimit) characters, with no spaces, accents or password.",
                es:
                    "Escribe una dirección https:// de hasta \(Self.urlLimit) caracteres, sin espacios, acentos ni contraseña.",
                pt: "Informe um endereço https:// de até \(Self.urlLimit) caracteres, sem espaços, acentos nem senha.")
            throw Mistake(message, field: "url")
        }
        guard sha256.map({ [UInt8](hex: $0)?.count == 32 }) ?? (platform != .linux) else {
            let message = Phrase(
                en: "Give the 64 hexadecimal digits that sha256sum prints for the file.",
                es: "Escribe los 64 dígitos hexadecimales que sha256sum da para el archivo.",
                pt: "Informe os 64 dígitos hexadecimais que o sha256sum dá para o arquivo.")
            throw Mistake(message, field: "sha256")
        }
    }

    private var hasSafeScheme: Bool {
        if platform == .ios, url.hasPrefix("itms-services://?") { return true }
        return ["https://", "http://"].contains(where: url.hasPrefix)
            && (try? ServerURL(String(url.prefix { !"?#".contains($0) }))) != nil
    }
}
