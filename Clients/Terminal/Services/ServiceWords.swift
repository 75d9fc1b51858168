import CercaText

enum ServiceWords {
    static let loading = Phrase(en: "Loading...", es: "Cargando...", pt: "Carregando...")
    static let asking = Phrase(
        en: "Waiting for the server...", es: "Esperando al servidor...", pt: "Aguardando o servidor...")
    static let tryAgain = Phrase(en: "Try again", es: "Reintentar", pt: "Tentar de novo")
    static let unreachable = Phrase(
        en: "The server cannot be reached.", es: "No se puede contactar al servidor.",
        pt: "Não foi possível contatar o servidor.")
    static let checkConnection = Phrase(
        en: "Check your connection, and try again.", es: "Revisa tu conexión e inténtalo de nuevo.",
        pt: "Verifique sua conexão e tente de novo.")
    static let unreadable = Phrase(
        en: "The reply could not be read. Check that the address is a Cerca server's.",
        es: "No se pudo leer la respuesta. Revisa que la dirección sea la de un servidor de Cerca.",
        pt: "Não foi possível ler a resposta. Confira se o endereço é o de um servidor do Cerca.")
    static let needNoDaemon = Phrase(
        en: "Your campus and your team work without the daemon.",
        es: "Tu campus y tu equipo funcionan sin el servicio de Cerca.",
        pt: "Seu campus e sua equipe funcionam sem o serviço do Cerca.")
    static let exposureWaits = Phrase(
        en: "You have an exposure warning. Go back to Cerca's home screen to read it.",
        es: "Tienes un aviso de exposición. Vuelve al inicio de Cerca para leerlo.",
        pt: "Você tem um aviso de exposição. Volte ao início do Cerca para lê-lo.")

    static let next = Phrase(en: "Next", es: "Siguientes", pt: "Próximos")
    static let previous = Phrase(en: "Previous", es: "Anteriores", pt: "Anteriores")
    static let search = Phrase(en: "Search", es: "Buscar", pt: "Buscar")
    static let searchHint = Phrase(
        en: "Part of a name. Leave it empty to see all.", es: "Parte de un nombre. Déjalo vacío para ver todo.",
        pt: "Parte de um nome. Deixe vazio para ver tudo.")
    static let noMatch = Phrase(
        en: "Nothing matches. Search for something else.", es: "No hay coincidencias. Busca otra cosa.",
        pt: "Nada encontrado. Busque outra coisa.")
    static let send = Phrase(en: "Send", es: "Enviar", pt: "Enviar")
    static let save = Phrase(en: "Save", es: "Guardar", pt: "Salvar")
    static let remove = Phrase(en: "Remove", es: "Quitar", pt: "Remover")
    static let removed = Phrase(en: "It is removed.", es: "Se quitó.", pt: "Foi removido.")
    static let from = Phrase(en: "From", es: "Desde", pt: "De")
    static let until = Phrase(en: "Until", es: "Hasta", pt: "Até")
    static let distance = Phrase(en: "Distance", es: "Distancia", pt: "Distância")
    static let phone = Phrase(en: "Phone", es: "Teléfono", pt: "Telefone")
    static let mail = Phrase(en: "Mail", es: "Correo", pt: "E-mail")
    static let note = Phrase(en: "Note", es: "Nota", pt: "Nota")
    static let checkIn = Phrase(en: "Check in", es: "Registrar llegada", pt: "Fazer check-in")
    static let none = Phrase(verbatim: "")

    static func checkedIn(at place: String) -> Phrase {
        Phrase(
            en: "You are checked in at \(place).", es: "Registraste tu llegada a \(place).",
            pt: "Você fez check-in em \(place).")
    }

    static func unread(_ count: Int) -> Phrase {
        Phrase(en: "\(count) unread", es: "\(count) sin leer", pt: "\(count) por ler")
    }

    static func isNeeded(_ label: Phrase) -> Phrase {
        Phrase(
            en: "This is needed: \(label[.english])", es: "Falta esto: \(label[.spanish])",
            pt: "Falta isto: \(label[.portuguese])")
    }
}

extension Phrase {
    /// Those that are given, with a comma between them.
    init(listing parts: [Phrase?]) {
        self.init { language in parts.compactMap { $0?[language] }.filter { !$0.isEmpty }.joined(separator: ", ") }
    }
}

extension Fact {
    /// Nil where there is nothing to say.
    init?(_ name: Phrase, text: String?) {
        guard let text, !text.isEmpty else { return nil }
        self.init(name, Phrase(verbatim: text))
    }
}
