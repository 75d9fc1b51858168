import CercaPages
import CercaText

enum SignOnWords {
    static let title = Phrase(en: "Single sign-on", es: "Acceso único", pt: "Login único")
    static let signedOut = Phrase(en: "You have signed out", es: "Cerraste la sesión", pt: "Você saiu")
    static let signOutThere = Phrase(en: "Sign out there too", es: "Cerrar también esa sesión", pt: "Sair de lá também")
    static let localAccount = Phrase(
        en: "Use a password for this site", es: "Usar una contraseña de este sitio", pt: "Usar uma senha deste site")
    static let localHint = Phrase(
        en: "For accounts that were made here, and for when single sign-on is down.",
        es: "Para cuentas creadas aquí, y para cuando falle el acceso único.",
        pt: "Para contas criadas aqui, e para quando o login único estiver fora do ar.")
    static let noPassword = Phrase(
        en: "You come in by single sign-on, so you have no password here. Your name comes from there too.",
        es: "Entras por el acceso único, así que no tienes contraseña aquí. Tu nombre también viene de ahí.",
        pt: "Você entra pelo login único, então não tem senha aqui. Seu nome também vem de lá.")
    static let enrolment = Phrase(en: "Enrolment number", es: "Matrícula", pt: "Matrícula")
    static let connect = Phrase(en: "Connect", es: "Vincular", pt: "Vincular")
    static let confirmFirst = Phrase(
        en: "First confirm that it is you.", es: "Primero confirma que eres tú.", pt: "Primeiro confirme que é você.")
    static let byRule = Phrase(
        en: "These come from single sign-on, and are set again at each sign-in:",
        es: "Estos vienen del acceso único y se fijan de nuevo en cada inicio de sesión:",
        pt: "Estes vêm do login único e são definidos de novo a cada entrada:")

    static func signIn(_ sso: SingleSignOn) -> Phrase {
        naming(sso, Phrase(en: "Sign in with %", es: "Entrar con %", pt: "Entrar com %"))
    }

    static func proceed(_ sso: SingleSignOn) -> Phrase {
        naming(sso, Phrase(en: "Continue with %", es: "Continuar con %", pt: "Continuar com %"))
    }

    static func connectHint(_ sso: SingleSignOn) -> Phrase {
        let text = Phrase(
            en: "Connect this account, and you can also sign in with %.",
            es: "Vincula esta cuenta y también podrás entrar con %.",
            pt: "Vincule esta conta e você também poderá entrar com %.")
        return naming(sso, text)
    }

    static func stillSignedIn(_ sso: SingleSignOn) -> Phrase {
        let text = Phrase(
            en: "This browser may still be signed in with %. On a shared device, sign out there too.",
            es: "Este navegador puede seguir conectado con %. Si el equipo es compartido, cierra también esa sesión.",
            pt: "Este navegador pode continuar conectado com %. Se o aparelho é compartilhado, saia de lá também.")
        return naming(sso, text)
    }

    private static func naming(_ sso: SingleSignOn, _ text: Phrase) -> Phrase {
        Phrase { text[$0].replacing("%", with: sso.title[$0]) }
    }

    static let stale = Mistake(
        Phrase(
            en: "That sign-in took too long, or began in another browser. Try again, with cookies allowed.",
            es:
                "Ese inicio de sesión tardó demasiado o empezó en otro navegador. Intenta de nuevo y permite las cookies.",
            pt: "Essa entrada demorou demais ou começou em outro navegador. Tente de novo, com os cookies permitidos."),
        status: .forbidden)
    static let declined = Mistake(
        Phrase(
            en: "The sign-in was cancelled, or not allowed. You can try again.",
            es: "El inicio de sesión se canceló o no se permitió. Puedes intentar de nuevo.",
            pt: "A entrada foi cancelada ou não foi permitida. Você pode tentar de novo."), status: .forbidden)
    static let refused = Mistake(
        Phrase(
            en: "The sign-on server did not confirm who you are. Try again.",
            es: "El servidor de acceso no confirmó quién eres. Intenta de nuevo.",
            pt: "O servidor de login não confirmou quem você é. Tente de novo."), status: .forbidden)
    static let unavailable = Mistake(
        Phrase(
            en: "The sign-on server gave no usable answer. Try again soon, and tell an administrator if it goes on.",
            es: "El servidor de acceso no respondió bien. Intenta en un momento y, si sigue, avisa a quien administra.",
            pt: "O servidor de login não respondeu bem. Tente daqui a pouco e, se continuar, avise quem administra."),
        status: .serviceUnavailable)
    static let someoneElse = Mistake(
        Phrase(
            en: "That is not the person who is signed in here.", es: "Esa no es la persona que inició sesión aquí.",
            pt: "Essa não é a pessoa que entrou aqui."), status: .forbidden)
    static let addressHasPassword = Mistake(
        Phrase(
            en:
                "Your address already has an account here. Sign in with its password once, then choose Connect on the Account page.",
            es:
                "Tu dirección ya tiene una cuenta aquí. Entra una vez con su contraseña y elige Vincular en la página Cuenta.",
            pt: "Seu endereço já tem uma conta aqui. Entre uma vez com a senha dela e escolha Vincular na página Conta."
        ),
        status: .conflict)
    static let identityTaken = Mistake(
        Phrase(
            en: "That identity already has another account here. Ask an administrator to give that one your roles.",
            es: "Esa identidad ya tiene otra cuenta aquí. Pide a quien administra que le dé tus roles a esa.",
            pt: "Essa identidade já tem outra conta aqui. Peça a quem administra que dê seus papéis a ela."),
        status: .conflict)
    static let hasNoPassword = Mistake(
        Phrase(
            en: "This account comes in by single sign-on. Only the operator, at the shell, can give it a password.",
            es: "Esta cuenta entra por el acceso único. Solo quien opera el servidor puede darle una contraseña.",
            pt: "Esta conta entra pelo login único. Só quem opera o servidor pode dar a ela uma senha."),
        status: .conflict)
}
