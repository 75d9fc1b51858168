import CercaAccounts
import CercaBase
import CercaCryptography
import CercaPages
import CercaText
import CercaTrackingAPI

/// One conversation. Without scripts it is a list and two forms.
struct ConversationPage {
    private typealias Say = ChatWords

    let chat: Chat

    func add(to routes: inout SiteRoutes) {
        let pattern = Places.chat.pattern + "/:with"
        routes.form(pattern, as: .members, show: show) { visit in
            let member = try await chat.tracking.membership(of: visit).member
            let draft = NewChatMessage(clientID: visit.form["clientID"] ?? "", text: visit.form["text"] ?? "")
            try await chat.send(draft, to: visit.chatPartner, as: member)
            return try await markShown(visit)
        }
        routes.post(pattern + "/read", as: .members) { try await markShown($0) }
    }

    private func markShown(_ visit: Visit) async throws -> Redirect {
        let member = try await chat.tracking.membership(of: visit).member
        try await chat.markRead(upTo: visit.form["upTo"].flatMap { Int($0) } ?? 0, with: visit.chatPartner, as: member)
        return Redirect(try visit.chatPartner.path)
    }

    private func show(_ visit: Visit) async throws -> Page {
        let membership = try await chat.tracking.membership(of: visit)
        let (member, end) = (membership.member, try visit.chatPageEnd)
        let history = try await chat.history(with: visit.chatPartner, before: end, as: member)
        let conversation = history.conversation
        let latest = HTML.button(Say.latest, to: conversation.partner.path, style: .quiet)
        let body: HTML = """
            <div id="chat" class="chat" data-me="\(member.id)" data-with="\(conversation.partner.description)" \
            data-cursor="\(history.cursor)" data-read="\(conversation.readUpTo)" \
            data-partner-read="\(conversation.partnerReadUpTo)" data-sent="\(Say.sent)" data-seen="\(Say.read)" \
            data-unsent="\(Say.unsent)" data-sending="\(Say.sending)" data-stale="\(Say.stale)">\
            \(heading(conversation))\(thread(history, for: member))\(end == nil ? forms(history) : latest)</div>\
            <template id="bubble"><li><strong dir="auto"></strong><p dir="auto"></p><small><time></time> \
            <span class="chat-state"></span></small><button type="button" class="quiet">\(Say.takeBack)</button></li></template>
            """
        let files = end == nil ? ["chat.css", "shared.js", "bubbles.js", "conversation.js"] : ["chat.css"]
        var page = Page(
            Phrase(verbatim: conversation.name), for: membership, assets: files.map(ChatFeature.assets.url), body: body)
        (page.tabs, page.showsHeading) = ([], false)
        return page
    }

    private func heading(_ conversation: Conversation) -> HTML {
        let isChannel = conversation.partner == .network
        return """
            <div class="chat-heading"><a href="\(url: Places.chat.path)" aria-label="\(Say.back)">←</a>\
            \(HTML.avatar(conversation.name, isChannel: isChannel))<div><h1 dir="auto">\(conversation.name)</h1>\
            \(if: isChannel, #"<span class="muted">\#(Say.everyone)</span>"#)</div></div>\
            <p class="chat-offline">\(Say.offline)</p>
            """
    }

    private func thread(_ history: ChatHistory, for member: Member) -> HTML {
        let conversation = history.conversation
        let address = "\(conversation.partner.path)?before=\(history.messages.first?.id ?? 0)"
        let earlier: HTML = #"<a id="earlier" class="button quiet" href="\#(url: address)">\#(Say.earlier)</a>"#
        let bubbles = history.messages.map { bubble($0, in: conversation, for: member) }
        return """
            <div class="chat-scroll" role="log" aria-label="\(Say.messages)" tabindex="0"><div>\
            \(if: history.hasEarlier, earlier)<ol id="messages">\(bubbles)</ol><ol id="unsent"></ol>\
            \(if: bubbles.isEmpty, .empty(Say.noMessages))</div></div>
            """
    }

    private func bubble(_ message: ChatMessage, in conversation: Conversation, for member: Member) -> HTML {
        let isOwn = message.sender == member.id
        let state = message.id <= conversation.partnerReadUpTo ? Say.read : Say.sent
        return """
            <li data-id="\(message.id)" data-sender="\(message.sender)" data-client="\(message.clientID)"\
            \(if: isOwn, #" class="own""#)><strong dir="auto">\(message.senderName)</strong><p dir="auto">\(message.text)</p>\
            <small>\(chat.stamp(message.time)) <span class="chat-state">\(if: isOwn, "\(state)")</span></small></li>
            """
    }

    private func forms(_ history: ChatHistory) -> HTML {
        let path = history.conversation.partner.path
        let shown = HTML.hidden("upTo", String(history.messages.last?.id ?? 0))
        let attributes: HTML = #" maxlength="\#(NewChatMessage.textLimit)" placeholder="\#(Say.message)" dir="auto""#
        let composer = HTML.form(
            path, submit: Say.send, shown, .hidden("clientID", RandomSource.secure.bytes(16).hex),
            Field("text", Say.message).area(rows: 1, attributes: attributes))
        let marking = HTML.form(path + "/read", submit: Say.markRead, style: .quiet, shown)
        let plain = HTML.row([
            .button(Say.refresh, to: path, style: .quiet), history.conversation.unread > 0 ? marking : "",
        ])
        return #"<div class="chat-plain">\#(plain)</div><div class="chat-composer">\#(composer)</div>"#
    }
}
