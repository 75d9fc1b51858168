import CercaAccountsAPI
import CercaText

/// A server's list, nine rows at a time so that each has a digit.
@MainActor
final class PagedList<Item: Sendable> {
    typealias Fetch = @MainActor (ServiceClient, ListRequest) async throws -> (items: [Item], hasMore: Bool)

    struct Row {
        let label: Phrase
        var summary = ServiceWords.none
        var tone = Tone.neutral
        let open: @MainActor () -> Void
    }

    /// Shown above the rows.
    var lead: [Block] = []
    var buttons: [Action] = []
    var isSearchable = true

    private let session: ServiceSession
    private let title: Phrase
    private let empty: Phrase
    private let fetch: Fetch
    private let row: @MainActor (Item) -> Row
    private let height = 9
    private var request = ListRequest()
    /// The first row in view, within the server's page.
    private var offset = 0

    init(
        _ title: Phrase, in session: ServiceSession, empty: Phrase, fetch: @escaping Fetch,
        row: @escaping @MainActor (Item) -> Row
    ) {
        self.title = title
        self.session = session
        self.empty = empty
        self.fetch = fetch
        self.row = row
    }

    var page: ServicePage {
        let page = ServicePage(title)
        page.load = { [self] client in
            let (items, hasMore) = try await fetch(client, request)
            offset = min(offset, max(items.count - 1, 0) / height * height)
            return { self.screen(items, hasMore: hasMore) }
        }
        return page
    }

    func show() { session.open(page) }

    private func screen(_ items: [Item], hasMore: Bool) -> Screen {
        let cards = zip("123456789", items.dropFirst(offset).prefix(height).map(row)).map { key, row in
            Card(action: Action(key, row.label, run: row.open), tone: row.tone, summary: row.summary)
        }
        var blocks = lead
        if let search = Fact(ServiceWords.search, text: request.search) { blocks.append(.facts([search])) }
        blocks.append(cards.isEmpty ? .text(request.search.isEmpty ? empty : ServiceWords.noMatch) : .menu(cards))

        var buttons = buttons
        if isSearchable, !items.isEmpty || !request.search.isEmpty {
            buttons.append(Action("s", ServiceWords.search, run: askWhatToFind))
        }
        if offset > 0 || request.page > 1 {
            buttons.append(Action("p", ServiceWords.previous) { self.step(-1, among: items.count) })
        }
        if offset + height < items.count || hasMore {
            buttons.append(Action("n", ServiceWords.next) { self.step(1, among: items.count) })
        }
        return Screen(title, id: "list \(title[.english]) \(request.page) \(offset)", blocks: blocks, buttons: buttons)
    }

    private func step(_ direction: Int, among count: Int) {
        offset += direction * height
        guard !(0..<count).contains(offset) else { return }
        request.page += direction
        offset = direction > 0 ? 0 : .max
        session.reload()
    }

    private func askWhatToFind() {
        let words = TextEntry(ServiceWords.search, hint: ServiceWords.searchHint)
        let find = Action(primary: ServiceWords.search) { [self] in
            (request, offset) = (ListRequest(search: words.value ?? ""), 0)
            session.goBack()
        }
        session.open { [title] in Screen(title, id: "search", blocks: [words.block], buttons: [find]) }
    }
}
