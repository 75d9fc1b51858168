import CercaAccounts
import CercaPages
import CercaText
import CercaTrackingAPI

enum MemberWords {
    static let add = Phrase(en: "Add a member", es: "Agregar miembro", pt: "Adicionar membro")
    static let all = Phrase(en: "See all", es: "Ver todos", pt: "Ver todos")
    static let aboutAdding = Phrase(
        en: "They are mailed a code, and are pending until they enter it.",
        es: "Recibirá un código por correo y quedará pendiente hasta que lo escriba.",
        pt: "A pessoa recebe um código por e-mail e fica pendente até digitá-lo.")
    static let send = Phrase(
        en: "Add and send the code", es: "Agregar y enviar el código", pt: "Adicionar e enviar o código")
    static let codeSent = Phrase(
        en: "The code is on its way. It works for 7 days.", es: "El código va en camino. Sirve durante 7 días.",
        pt: "O código está a caminho. Vale por 7 dias.")
    static let noMailServer = Phrase(
        en: "This site has no mail server, so codes wait until a superuser passes them on from Waiting mail.",
        es: "Este sitio no tiene servidor de correo: un superusuario debe entregar los códigos desde Correo en espera.",
        pt: "Este site não tem servidor de e-mail: um superusuário deve repassar os códigos de E-mails em espera.")
    static let resend = Phrase(en: "Send a new code", es: "Enviar otro código", pt: "Enviar outro código")
    static let aboutPending = Phrase(
        en: "They have not entered their code yet. A new one replaces it.",
        es: "Aún no escribe su código. Uno nuevo lo reemplaza.",
        pt: "A pessoa ainda não digitou o código. Um novo substitui o anterior.")
    static let nobody = Phrase(
        en: "Nobody is here yet. Add a member, or import a table.",
        es: "Aún no hay nadie. Agrega un miembro o importa una tabla.",
        pt: "Ainda não há ninguém. Adicione um membro ou importe uma tabela.")
    static let phone = Phrase(en: "Phone", es: "Teléfono", pt: "Telefone")
    static let language = Phrase(en: "Language for messages", es: "Idioma de los avisos", pt: "Idioma dos avisos")
    static let state = Phrase(en: "State", es: "Estado", pt: "Situação")
    static let pending = Phrase(en: "Pending", es: "Pendiente", pt: "Pendente")
    static let active = Phrase(en: "Active", es: "Activo", pt: "Ativo")
    static let administrator = Phrase(en: "Administrator", es: "Administra", pt: "Administra")
    static let sharing = Phrase(en: "Sharing", es: "Compartiendo", pt: "Compartilhando")
    static let notSharing = Phrase(en: "Not sharing", es: "Sin compartir", pt: "Sem compartilhar")
    static let viewers = Phrase(en: "Who can see you", es: "Quién puede verte", pt: "Quem pode ver você")
    static let aboutViewers = Phrase(
        en: "Only the network's administrators can see your position and your history:",
        es: "Solo quienes administran la red pueden ver tu posición y tu historial:",
        pt: "Só quem administra a rede pode ver sua posição e seu histórico:")
    static let remove = Phrase(en: "Remove from the network", es: "Quitar de la red", pt: "Remover da rede")
    static let aboutRemoving = Phrase(
        en: "Their devices stop working at once, and their history is deleted. This cannot be undone.",
        es: "Sus dispositivos dejan de funcionar de inmediato y su historial se borra. No se puede deshacer.",
        pt: "Os dispositivos param de funcionar na hora e o histórico é apagado. Não é possível desfazer.")
    static let leave = Phrase(en: "Leave the network", es: "Salir de la red", pt: "Sair da rede")
    static let aboutLeaving = Phrase(
        en: "Your devices stop working at once, and your history is deleted. This cannot be undone.",
        es: "Tus dispositivos dejan de funcionar de inmediato y tu historial se borra. No se puede deshacer.",
        pt: "Seus dispositivos param de funcionar na hora e seu histórico é apagado. Não é possível desfazer.")
    static let left = Phrase(en: "You have left the network.", es: "Saliste de la red.", pt: "Você saiu da rede.")
    static let account = Phrase(en: "Password and sign-ins", es: "Contraseña y sesiones", pt: "Senha e sessões")
}

extension HTML {
    /// The fields that `Profile(form)` reads.
    static func profileFields(_ member: Member?, asksEmail: Bool, language: Language) -> HTML {
        let languages = Language.allCases.map { ($0.rawValue, Phrase(verbatim: $0.ownName)) }
        let fields: [HTML] = [
            Field("name", Words.name).text(member?.name ?? "", attributes: #" maxlength="100""#),
            asksEmail ? Field("email", Words.email).text(member?.email ?? "", kind: .email) : "",
            Field("phone", MemberWords.phone, isOptional: true).text(member?.phone ?? "", kind: .tel),
            Field("language", MemberWords.language).select(
                languages, selected: (member?.language ?? language).rawValue),
        ]
        return "\(fields)"
    }

    /// A card with one button that cannot be undone, and which asks first.
    static func dangerCard(_ title: Phrase, _ warning: Phrase, action: String) -> HTML {
        .card(title, "<p>\(warning)</p>\(HTML.form(action, submit: title, style: .danger, confirm: warning))")
    }
}

extension Tracking {
    /// For the pages that send codes.
    var mailWarning: HTML { outbox.server == nil ? .notice(.warn, "\(MemberWords.noMailServer)") : "" }
}
