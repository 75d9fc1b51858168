import CercaAccounts
import CercaBase
import CercaHTTPTypes
import CercaPages
import CercaText
import CercaTrackingAPI

/// Conversations and contacts.
struct ChatListPages {
    private typealias Say = ChatWords

    private static let contactsPath = Places.chat.path + "/contacts"

    let chat: Chat
    let retention: Duration

    func add(to routes: inout SiteRoutes) {
        routes.get(Places.chat.pattern, as: .members, conversations)
        routes.get(Places.chat.pattern + "/contacts", as: .members, contacts)
    }

    func card(for member: Member) async throws -> HTML {
        let list = try await chat.conversations(Listing(path: "", query: Form(), size: 0), of: member)
        let news: HTML =
            list.unread == 0
            ? "<p>\(Say.nothingUnread)</p>"
            : #"<p><span class="figure">\#(number: list.unread)</span>\#(Say.unreadMessages)</p>"#
        let button = HTML.button(Say.open, to: Places.chat.path, style: list.unread == 0 ? .quiet : .primary)
        return .card(Places.chat.title, "\(news)\(button)")
    }

    private func conversations(_ visit: Visit) async throws -> Page {
        let membership = try await chat.tracking.membership(of: visit)
        let member = membership.member
        let list = try await chat.conversations(visit.listing, of: member)
        let rows = list.items.map { row($0, for: member) }
        // The listing tells by its window's length whether there is another page, and the channel must not count.
        let window: [HTML] = list.hasMore ? rows + [""] : Array(rows.prefix(visit.listing.size))
        let shown = visit.listing.show(window, empty: Say.startOne) { _ in #"<ul class="chat-list">\#(rows)</ul>"# }
        let buttons = HTML.row([
            .button(Say.newChat, to: Self.contactsPath),
            .button(Places.notifications.title, to: Places.notifications.path, style: .quiet),
        ])
        let isNew = list.items.count == 1 && visit.listing.search.isEmpty && visit.listing.offset == 0
        let body: HTML = """
            \(buttons)<div id="chat" class="chat-column" data-me="\(member.id)" data-cursor="\(list.cursor)">\(shown)\
            \(if: isNew, .empty(Say.startOne))</div>\
            <p class="muted chat-column">\(Say.privacy(days: retention.wholeSeconds / 86_400))</p>
            """
        let assets = ["chat.css", "shared.js", "list.js"].map(ChatFeature.assets.url)
        return Page(Places.chat.title, for: membership, assets: assets, body: body)
    }

    private func contacts(_ visit: Visit) async throws -> Page {
        let membership = try await chat.tracking.membership(of: visit)
        let found = try await chat.contacts(visit.listing, of: membership.member)
        let list = visit.listing.show(found, empty: Say.nobodyElse) { page in
            let rows: [HTML] = page.map { contact in
                """
                <li><a href="\(url: ChatPartner.member(contact.id).path)">\(HTML.avatar(contact.name, isChannel: false))\
                <strong dir="auto">\(contact.name)</strong>\(if: contact.isAdministrator, .badge(Say.administrator))</a></li>
                """
            }
            return #"<ul class="chat-list">\#(rows)</ul>"#
        }
        return Page(
            Say.newChat, for: membership, assets: [ChatFeature.assets.url("chat.css")],
            body: #"<div class="chat-column">\#(list)</div>"#)
    }

    private func row(_ conversation: Conversation, for member: Member) -> HTML {
        let isChannel = conversation.partner == .network
        var preview: HTML = "\(Say.everyone)"
        var time: HTML = ""
        if let last = conversation.lastMessage {
            let author: HTML =
                last.sender == member.id ? "\(Say.you): " : "\(if: isChannel, "<bdi>\(last.senderName)</bdi>: ")"
            preview = "\(author)<bdi>\(last.preview)</bdi>"
            time = chat.stamp(last.time)
        }
        let count: HTML = """
            <span class="chat-unread">\(number: conversation.unread)<span class="unseen"> \(Say.unread)</span></span>
            """
        return """
            <li><a href="\(url: conversation.partner.path)">\(HTML.avatar(conversation.name, isChannel: isChannel))\
            <strong dir="auto">\(conversation.name)</strong>\(time)<span class="chat-preview">\(preview)</span>\
            \(if: conversation.unread > 0, count)</a></li>
            """
    }
}

extension Chat {
    /// In the service's zone, which a script turns into the reader's own.
    func stamp(_ time: Instant) -> HTML {
        #"<time datetime="\#(time.description)">\#(tracking.time.phrase(for: time))</time>"#
    }
}

extension HTML {
    static func avatar(_ name: String, isChannel: Bool) -> HTML {
        let initials = String(name.split(separator: " ").prefix(2).compactMap(\.first)).uppercased()
        return #"<span class="chat-avatar" aria-hidden="true">\#(isChannel ? "#" : initials)</span>"#
    }
}
