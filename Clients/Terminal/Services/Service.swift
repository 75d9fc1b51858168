import CercaBase
import CercaHTTPClient
import CercaText

/// A server that people sign in to.
enum Service: String, CaseIterable {
    case campus, tracking

    var key: Character {
        switch self {
        case .campus: "6"
        case .tracking: "7"
        }
    }

    var title: Phrase {
        switch self {
        case .campus: Phrase(verbatim: "Campus")
        case .tracking: TrackingWords.title
        }
    }

    var purpose: Phrase {
        switch self {
        case .campus: CampusWords.purpose
        case .tracking: TrackingWords.purpose
        }
    }

    @MainActor
    func showHome(in session: ServiceSession) {
        switch self {
        case .campus: CampusHome(session: session).show()
        case .tracking: TrackingHome(session: session).show()
        }
    }
}

extension ServerURL {
    /// People leave the scheme out, or copy the address of the service's home page.
    init(typed text: String) throws(Failure) {
        let whole = try ServerURL(text.contains("://") ? text : "https://" + text.trimmed)
        let parts = whole.description.split(separator: "/")
        guard parts.count > 2, let last = parts.last, Service(rawValue: String(last)) != nil else {
            self = whole
            return
        }
        try self.init(String(whole.description.dropLast(last.count + 1)))
    }
}
