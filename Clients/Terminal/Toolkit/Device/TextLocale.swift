import CercaLibNcurses
import Glibc

enum TextLocale {
    /// Adopts the user's character set, and says whether it is UTF-8.
    static func adopt(environment: [String: String]) -> Bool {
        let name = ["LC_ALL", "LC_CTYPE", "LANG"].compactMap { environment[$0] }.first { !$0.isEmpty } ?? ""
        // ssh passes on the names of locales that this machine may not have.
        if setlocale(LC_CTYPE, "") == nil, name.lowercased().filter({ $0 != "-" }).contains("utf8") {
            setlocale(LC_CTYPE, "C.UTF-8")
        }
        return String(cString: nl_langinfo(nl_item(CODESET))) == "UTF-8"
    }

    /// Never changed or freed, so any thread may use it.
    nonisolated(unsafe) fileprivate static let unicode = cerca_utf8_locale()
}

extension Unicode.Scalar {
    /// How many cells it takes, by the table that ncurses uses. Negative if that does not know it.
    var columns: Int {
        guard !isASCII else { return 1 }
        let previous = uselocale(TextLocale.unicode)
        defer { uselocale(previous) }
        return Int(wcwidth(wchar_t(value)))
    }
}
