import CercaPages
import CercaText
import CercaTrackingAPI

enum ChatWords {
    static let open = Phrase(en: "Open the chat", es: "Abrir el chat", pt: "Abrir as conversas")
    static let nothingUnread = Phrase(
        en: "No unread messages.", es: "No hay mensajes sin leer.", pt: "Nenhuma mensagem não lida.")
    static let unreadMessages = Phrase(en: "Unread messages", es: "Mensajes sin leer", pt: "Mensagens não lidas")
    static let unread = Phrase(en: "unread", es: "sin leer", pt: "por ler")
    static let newChat = Phrase(en: "New chat", es: "Nuevo chat", pt: "Nova conversa")
    static let startOne = Phrase(
        en: "To write to one person, choose New chat.", es: "Para escribir a una persona, elige Nuevo chat.",
        pt: "Para escrever a uma pessoa, escolha Nova conversa.")
    static let nobodyElse = Phrase(
        en: "Nobody else has joined yet. People appear here once they enter their mailed code.",
        es: "Nadie más se ha unido. Las personas aparecen aquí al escribir el código que recibieron.",
        pt: "Ninguém mais entrou ainda. As pessoas aparecem aqui depois de digitar o código que receberam.")
    static let administrator = Phrase(en: "Administrator", es: "Administra", pt: "Administra")
    static let everyone = Phrase(en: "Everyone in the network", es: "Toda la red", pt: "Toda a rede")
    static let you = Phrase(en: "You", es: "Tú", pt: "Você")

    static let back = Phrase(en: "All conversations", es: "Todas las conversaciones", pt: "Todas as conversas")
    static let messages = Phrase(en: "Conversation", es: "Conversación", pt: "Conversa")
    static let message = Phrase(en: "Message", es: "Mensaje", pt: "Mensagem")
    static let send = Phrase(en: "Send", es: "Enviar", pt: "Enviar")
    static let earlier = Phrase(en: "Earlier messages", es: "Mensajes anteriores", pt: "Mensagens anteriores")
    static let latest = Phrase(en: "Latest messages", es: "Últimos mensajes", pt: "Últimas mensagens")
    static let refresh = Phrase(en: "Refresh", es: "Actualizar", pt: "Atualizar")
    static let markRead = Phrase(en: "Mark as read", es: "Marcar como leído", pt: "Marcar como lida")
    static let noMessages = Phrase(
        en: "No messages yet. Write the first below.", es: "Aún no hay mensajes. Escribe el primero abajo.",
        pt: "Ainda não há mensagens. Escreva a primeira abaixo.")
    static let sending = Phrase(en: "Sending…", es: "Enviando…", pt: "Enviando…")
    static let sent = Phrase(en: "Sent", es: "Enviado", pt: "Enviada")
    static let read = Phrase(en: "Read", es: "Leído", pt: "Lida")
    static let unsent = Phrase(
        en: "Not sent yet. Trying again…", es: "Aún sin enviar. Reintentando…",
        pt: "Ainda não enviada. Tentando de novo…")
    static let stale = Phrase(
        en: "It could not be sent for a day.", es: "No se pudo enviar durante un día.",
        pt: "Não foi possível enviar durante um dia.")
    static let takeBack = Phrase(en: "Edit", es: "Editar", pt: "Editar")
    static let offline = Phrase(
        en: "No connection. What you write is sent when it returns.",
        es: "Sin conexión. Lo que escribas se enviará cuando vuelva.",
        pt: "Sem conexão. O que você escrever será enviado quando ela voltar.")

    static func privacy(days: Int64) -> Phrase {
        Phrase(
            en:
                "Administrators cannot open other people's chats, but whoever runs the server could read them. Messages are deleted after \(days) \(days == 1 ? "day" : "days").",
            es:
                "Quien administra la red no puede abrir chats ajenos, pero quien opera el servidor podría leerlos. Los mensajes se borran tras \(days) \(days == 1 ? "día" : "días").",
            pt:
                "Quem administra a rede não pode abrir conversas alheias, mas quem opera o servidor poderia lê-las. As mensagens são apagadas após \(days) \(days == 1 ? "dia" : "dias")."
        )
    }

    static let badID = Mistake(
        Phrase(
            en: "Give the message an id of 1 to 64 ASCII letters, digits, hyphens and underscores.",
            es: "Dale al mensaje un id de 1 a 64 letras ASCII, dígitos, guiones y guiones bajos.",
            pt: "Dê à mensagem um id de 1 a 64 letras ASCII, dígitos, hifens e sublinhados."), field: "clientID")
    // It names no field, since a form's id is hidden and its message would not be shown.
    static let idIsTaken = Mistake(
        Phrase(
            en: "Another of your messages has this clientID. Send this one again, which needs a new id.",
            es: "Otro de tus mensajes tiene este clientID. Envía este de nuevo, con un id nuevo.",
            pt: "Outra mensagem sua tem este clientID. Envie esta de novo, com um id novo."), status: .conflict)
    static let controlCharacters = Mistake(
        Phrase(
            en: "Take out the control characters. Only tabs and line breaks are allowed.",
            es: "Quita los caracteres de control. Solo se admiten tabuladores y saltos de línea.",
            pt: "Tire os caracteres de controle. Só são aceitas tabulações e quebras de linha."), field: "text")
    static let badPage = Mistake(
        Phrase(
            en: "Give a message's id, or leave this out for the latest messages.",
            es: "Indica el id de un mensaje, u omítelo para ver los últimos.",
            pt: "Informe o id de uma mensagem, ou omita para ver as últimas."), field: "before")

    static func tooFast(rate: Int) -> Mistake {
        let message = Phrase(
            en: "You may send \(rate) messages a minute. Wait a moment.",
            es: "Puedes enviar \(rate) mensajes por minuto. Espera un momento.",
            pt: "Você pode enviar \(rate) mensagens por minuto. Espere um pouco.")
        return Mistake(message, status: .tooManyRequests)
    }
}
