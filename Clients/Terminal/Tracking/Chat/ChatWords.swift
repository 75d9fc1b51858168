import CercaText
import CercaTrackingAPI

enum ChatWords {
    static let title = Phrase(en: "Chat", es: "Chat", pt: "Conversas")
    static let contacts = Phrase(en: "Contacts", es: "Contactos", pt: "Contatos")
    static let write = Phrase(en: "Write a message", es: "Escribir un mensaje", pt: "Escrever uma mensagem")
    static let message = Phrase(en: "Message", es: "Mensaje", pt: "Mensagem")
    static let noMessages = Phrase(en: "No messages yet", es: "Aún no hay mensajes", pt: "Ainda não há mensagens")
    static let earlier = Phrase(en: "Earlier messages", es: "Mensajes anteriores", pt: "Mensagens anteriores")
    static let you = Phrase(en: "You", es: "Tú", pt: "Você")
    static let sent = Phrase(en: "sent", es: "enviado", pt: "enviada")
    static let read = Phrase(en: "read", es: "leído", pt: "lida")
    static let sending = Phrase(en: "Sending...", es: "Enviando...", pt: "Enviando...")
    static let notSentYet = Phrase(en: "not sent yet", es: "aún sin enviar", pt: "ainda não enviada")
    static let willRetry = Phrase(
        en: "not sent yet; it goes by itself unless you quit", es: "aún sin enviar; se enviará solo si no sales",
        pt: "ainda não enviada; segue sozinha se você não sair")
    static let offline = Phrase(
        en: "No connection. Reconnecting...", es: "Sin conexión. Reconectando...", pt: "Sem conexão. Reconectando...")

    static func name(of conversation: Conversation) -> Phrase {
        let name = conversation.name
        guard conversation.member == nil else { return Phrase(verbatim: name) }
        return Phrase(en: "Everyone in \(name)", es: "Todos en \(name)", pt: "Todos em \(name)")
    }
}
