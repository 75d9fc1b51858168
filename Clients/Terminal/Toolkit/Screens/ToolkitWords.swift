import CercaText

/// What the front ends say themselves.
enum ToolkitWords {
    static let back = Phrase(en: "back", es: "volver", pt: "voltar")
    static let move = Phrase(en: "move", es: "mover", pt: "mover")
    static let scroll = Phrase(en: "scroll", es: "desplazar", pt: "rolar")
    static let choose = Phrase(en: "choose", es: "elegir", pt: "escolher")
    static let change = Phrase(en: "change", es: "cambiar", pt: "mudar")
    static let next = Phrase(en: "next", es: "siguiente", pt: "próximo")
    static let goTo = Phrase(en: "go to", es: "ir a", pt: "ir para")
    static let help = Phrase(en: "help", es: "ayuda", pt: "ajuda")
    static let quit = Phrase(en: "quit", es: "salir", pt: "sair")
    static let close = Phrase(en: "close", es: "cerrar", pt: "fechar")
    static let invert = Phrase(en: "invert", es: "invertir", pt: "inverter")
    /// Each names the next in that language's own words, for someone who cannot read this one.
    static let nextLanguage = Phrase(en: "Español", es: "Português", pt: "English")
    static let on = Phrase(en: "on", es: "activado", pt: "ativado")
    static let off = Phrase(en: "off", es: "desactivado", pt: "desativado")
    static let menu = Phrase(en: "Menu", es: "Menú", pt: "Menu")

    static func step(_ step: Int, of count: Int) -> Phrase {
        Phrase(en: "Step \(step) of \(count)", es: "Paso \(step) de \(count)", pt: "Passo \(step) de \(count)")
    }

    static func tooSmall(needs size: Size) -> Phrase {
        Phrase(
            en: "Enlarge the window to \(size).", es: "Agranda la ventana a \(size).",
            pt: "Aumente a janela para \(size).")
    }

    static func codeNeeds(_ needed: Size, has size: Size) -> Phrase {
        Phrase(
            en: "The code needs a window of \(needed), and this one is \(size). Enlarge it, or save the image.",
            es: "El código necesita una ventana de \(needed) y esta es de \(size). Agrándala o guarda la imagen.",
            pt: "O código precisa de uma janela de \(needed), e esta tem \(size). Aumente-a ou salve a imagem.")
    }

    static func codeIsCompact(plainAt size: Size) -> Phrase {
        Phrase(
            en: "If it looks broken or will not scan, enlarge the window to \(size) or save the image.",
            es: "Si se ve mal o no se lee, agranda la ventana a \(size) o guarda la imagen.",
            pt: "Se aparecer quebrado ou não for lido, aumente a janela para \(size) ou salve a imagem.")
    }

    static let codeMayBeInverted = Phrase(
        en: "It must be dark on light; i inverts it.", es: "Debe ser oscuro sobre claro; i lo invierte.",
        pt: "Deve ser escuro sobre claro; i inverte.")
}
