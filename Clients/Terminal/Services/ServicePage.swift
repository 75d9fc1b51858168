import CercaAccountsAPI
import CercaText

/// One step on the way into a service, with what it last read from the server.
@MainActor
final class ServicePage {
    typealias Render = @MainActor () -> Screen

    let title: Phrase
    /// Nil until it has been read.
    var render: Render?
    /// Runs each time that the page comes into view.
    var load: (@MainActor (ServiceClient) async throws -> Render)?
    /// How often it is read again while in view.
    var interval: Duration?
    /// Why it could not be read.
    var failure: Note?
    /// Runs for as long as the page is in view.
    var companion: (@MainActor (ServicePage) async -> Void)?

    init(_ title: Phrase, render: Render? = nil) {
        self.title = title
        self.render = render
    }
}
