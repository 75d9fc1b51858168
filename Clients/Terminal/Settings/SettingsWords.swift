import CercaText

enum SettingsWords {
    static let title = Phrase(en: "Settings", es: "Ajustes", pt: "Configurações")
    static let authority = Phrase(en: "Health authority", es: "Autoridad de salud", pt: "Autoridade de saúde")
    static let name = Phrase(en: "Name", es: "Nombre", pt: "Nome")
    static let address = Phrase(en: "Address", es: "Dirección", pt: "Endereço")
    static let fingerprint = Phrase(en: "Fingerprint", es: "Huella", pt: "Impressão digital")
    static let `protocol` = Phrase(en: "Protocol", es: "Protocolo", pt: "Protocolo")
    static let device = Phrase(en: "This device", es: "Este equipo", pt: "Este aparelho")
    static let adapter = Phrase(en: "Adapter", es: "Adaptador", pt: "Adaptador")
    static let folder = Phrase(en: "Data folder", es: "Carpeta de datos", pt: "Pasta de dados")

    static let erase = Phrase(en: "Erase everything", es: "Borrar todo", pt: "Apagar tudo")
    static let cannotBeUndone = Phrase(
        en: "This cannot be undone", es: "Esto no se puede deshacer", pt: "Isso não pode ser desfeito")
    static let consequences = [
        Phrase(
            en: "Your keys, contacts, notifications, consent and authority are erased, and tracing stops.",
            es: "Se borran tus llaves, contactos, notificaciones, consentimiento y autoridad, y el rastreo se detiene.",
            pt: "Suas chaves, contatos, notificações, consentimento e autoridade são apagados, e o rastreamento para."),
        Phrase(
            en: "You can no longer warn the people you have met, or be warned by them.",
            es: "Ya no podrás avisar a quienes has visto ni recibir sus avisos.",
            pt: "Você não poderá mais avisar quem encontrou, nem receber seus avisos."),
        Phrase(
            en: "Keys already published, and QR images that you saved, remain.",
            es: "Quedan las llaves ya publicadas y las imágenes QR que guardaste.",
            pt: "Permanecem as chaves já publicadas e as imagens QR que você salvou."),
    ]
    static let confirmErase = Phrase(en: "Yes, erase it all", es: "Sí, borrar todo", pt: "Sim, apagar tudo")
    static let erasing = Phrase(en: "Erasing...", es: "Borrando...", pt: "Apagando...")
    static let erased = Phrase(en: "Everything was erased.", es: "Se borró todo.", pt: "Tudo foi apagado.")
}
