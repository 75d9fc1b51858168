import CercaPages
import CercaText

enum APIKeyWords {
    static let title = Phrase(en: "API keys", es: "Claves de API", pt: "Chaves de API")
    static let lead = Phrase(
        en: "For laboratories' systems that issue codes, and apps that redeem them.",
        es: "Para sistemas de laboratorio que emiten códigos y aplicaciones que los canjean.",
        pt: "Para sistemas de laboratório que emitem códigos e aplicativos que os resgatam.")
    static let none = Phrase(
        en: "There are no keys. Make one for each system that needs one.",
        es: "No hay claves. Crea una para cada sistema que la necesite.",
        pt: "Não há chaves. Crie uma para cada sistema que precisar.")
    static let role = Phrase(en: "Role", es: "Rol", pt: "Papel")
    static let roles: Field.Choices = [
        ("admin", Phrase(en: "admin: issues codes", es: "admin: emite códigos", pt: "admin: emite códigos")),
        ("device", Phrase(en: "device: redeems codes", es: "device: canjea códigos", pt: "device: resgata códigos")),
    ]
    static let made = Phrase(en: "Made", es: "Creada", pt: "Criada")
    static let nameHint = Phrase(en: "Whose it is.", es: "De quién es.", pt: "De quem ela é.")
    static let new = Phrase(en: "New API key", es: "Nueva clave de API", pt: "Nova chave de API")
    static let make = Phrase(en: "Make the key", es: "Crear la clave", pt: "Criar a chave")
    static let shownOnce = Phrase(
        en: "Copy it now: it cannot be shown again. Send it in the header X-API-Key.",
        es: "Cópiala ahora: no volverá a mostrarse. Envíala en el encabezado X-API-Key.",
        pt: "Copie agora: ela não será mostrada de novo. Envie no cabeçalho X-API-Key.")
}
