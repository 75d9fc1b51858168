import CercaDaemonAPI
import CercaQRWriter

/// Where the user is, beyond the home screen.
enum Page: Hashable {
    case contacts
    case notifications
    case report, reportNotice, reportCode, thanks, tracingEnded, getWell, startAgain
    case patientCode, negativeResult
    case shownCode(QRCode, since: UTCDay)
    case saveCode(QRCode)
    case settings, erase

    /// A warning waits until the user has finished typing, or showing the code to someone else.
    var mustNotBeInterrupted: Bool {
        switch self {
        case .reportCode, .shownCode, .saveCode: true
        default: false
        }
    }
}

/// What has been typed and not yet sent.
struct Drafts {
    /// Whether the user has asked for another authority than the one that is joined.
    var changesAuthority = false
    var authorityURL = ""
    var fingerprint = ""
    var code = ""
    var onset: UTCDay?
    var imagePath = ""
}
