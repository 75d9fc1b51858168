import CercaPages
import CercaText

enum MemberMistakes {
    static let alreadyHere = Mistake(
        Phrase(
            en: "Someone with this address is already in the network. Look for them in the list of members.",
            es: "Ya hay alguien con este correo en la red. Búscalo en la lista de miembros.",
            pt: "Já existe alguém com este e-mail na rede. Procure na lista de membros."),
        field: "email", status: .conflict)
    static let full = Mistake(
        Phrase(
            en: "A network can have \(Members.limit) members. Remove some, or ask for another network.",
            es: "Una red puede tener \(Members.limit) miembros. Quita algunos o pide otra red.",
            pt: "Uma rede pode ter \(Members.limit) membros. Remova alguns ou peça outra rede."), status: .conflict)
    static let addressFixed = Mistake(
        Phrase(
            en: "This address can no longer be changed. Remove the member and add them again.",
            es: "Este correo ya no se puede cambiar. Quita a la persona y agrégala de nuevo.",
            pt: "Este e-mail não pode mais ser alterado. Remova a pessoa e adicione de novo."),
        field: "email", status: .conflict)
    static let isAdministrator = Mistake(
        Phrase(
            en: "They administer this network. Ask a superuser to make them an ordinary member first.",
            es: "Esta persona administra la red. Pide a un superusuario que antes le quite ese rol.",
            pt: "Esta pessoa administra a rede. Peça a um superusuário que antes retire esse papel."),
        status: .forbidden)
    static let lastAdministrator = Mistake(
        Phrase(
            en: "The network would have no administrator. A superuser must add another, who must activate first.",
            es: "La red se quedaría sin administración. Un superusuario debe agregar a otra persona, y ella activarse.",
            pt: "A rede ficaria sem administração. Um superusuário deve adicionar outra pessoa, e ela deve se ativar."),
        status: .conflict)
}

/// For the audit trail.
enum MemberActions {
    static let added = Phrase(en: "Added a member", es: "Agregó a un miembro", pt: "Adicionou um membro")
    static let addedAdministrator = Phrase(
        en: "Made an administrator", es: "Dio la administración", pt: "Concedeu a administração")
    static let edited = Phrase(en: "Edited a profile", es: "Editó un perfil", pt: "Editou um perfil")
    static let removed = Phrase(en: "Removed a member", es: "Quitó a un miembro", pt: "Removeu um membro")
    static let joined = Phrase(en: "Joined the network", es: "Se unió a la red", pt: "Entrou na rede")
}
