/// The onboarding's pictures. They hold no words, so one of each serves every language.
enum Figures {
    static let name = [
        "╭───╮ ╭───╮ ╭──╮ ╭───╮ ╭───╮",
        "│     ├───╯ │    │     ╭───┤",
        "╰───╯ ╰───╯ ╵    ╰───╯ ╰───╯",
    ]
    static let padlock = [
        "  ╭───╮  ",
        "╭─┴───┴─╮",
        "│   ●   │",
        "╰───────╯",
    ]
    static let exchange = [
        "╭───────╮                        ╭───────╮",
        "│   ●   │ )))  7f3a c91e  →      │   ●   │",
        "╰───────╯      ←  04bd 62e8  ((( ╰───────╯",
    ]
    static let radio = [
        "          ╭───────╮          ",
        "(  (  ( ( │   ●   │ ) )  )  )",
        "          ╰───────╯          ",
    ]
    static let warning = [
        "╭──────────────────────╮",
        "│  !   ━━━━━━━━━       │",
        "│      ──────────────  │",
        "╰──────────────────────╯",
    ]
}
