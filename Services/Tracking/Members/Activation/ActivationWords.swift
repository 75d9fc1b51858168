import CercaPages
import CercaText
import CercaTrackingAPI

enum ActivationWords {
    static let lead = Phrase(
        en: "Enter the code that you were mailed. If you have none, ask the network's administrator to add you.",
        es:
            "Escribe el código que recibiste por correo. Si no tienes uno, pide a quien administra la red que te agregue.",
        pt:
            "Digite o código que você recebeu por e-mail. Se não tiver um, peça a quem administra a rede que adicione você."
    )
    static let code = Phrase(en: "Code", es: "Código", pt: "Código")
    static let password = Phrase(en: "Choose a password", es: "Elige una contraseña", pt: "Escolha uma senha")
    static let passwordHint = Phrase(
        en: "At least 12 characters.", es: "Al menos 12 caracteres.", pt: "Pelo menos 12 caracteres.")
    static let join = Phrase(en: "Join", es: "Unirme", pt: "Entrar na rede")
    static let haveAccount = Phrase(
        en: "Already have an account here? Sign in first", es: "¿Ya tienes cuenta aquí? Primero inicia sesión",
        pt: "Já tem conta aqui? Primeiro entre nela")
    static let welcome = Phrase(
        en: "Welcome. You are in the network.", es: "Te damos la bienvenida. Ya estás en la red.",
        pt: "Boas-vindas. Você já está na rede.")
    static let subject = Phrase(en: "your activation code", es: "tu código de activación", pt: "seu código de ativação")

    static func invitation(to member: Member, of network: Network, code: String, link: String) -> Phrase {
        Phrase(
            en: """
                Hello, \(member.name).

                You are invited to "\(network.name)", a network whose members can share their position with its \
                administrators. You can turn sharing off whenever you like.

                To join, open this link within 7 days:
                \(link)

                Your code is \(code). Give it to nobody.
                """,
            es: """
                Hola, \(member.name).

                Te invitaron a "\(network.name)", una red cuyos miembros pueden compartir su posición con quienes la \
                administran. Puedes dejar de compartirla cuando quieras.

                Para unirte, abre este enlace en los próximos 7 días:
                \(link)

                Tu código es \(code). No se lo des a nadie.
                """,
            pt: """
                Olá, \(member.name).

                Você recebeu um convite para "\(network.name)", uma rede cujos membros podem compartilhar a posição \
                com quem a administra. Você pode parar de compartilhar quando quiser.

                Para entrar, abra este link em até 7 dias:
                \(link)

                Seu código é \(code). Não o passe a ninguém.
                """)
    }

    static let wrongCode = Mistake(
        Phrase(
            en: "That code is wrong, used or over 7 days old. Check it, or ask the administrator for a new one.",
            es: "Ese código es incorrecto, ya se usó o tiene más de 7 días. Revísalo o pide uno nuevo.",
            pt: "Esse código está errado, já foi usado ou tem mais de 7 dias. Confira ou peça um novo."), field: "code")
    static let tooManyGuesses = Mistake(
        Phrase(
            en: "Too many wrong codes came from here: the limit is 20. Wait 15 minutes.",
            es: "Llegaron demasiados códigos incorrectos desde aquí: el límite es 20. Espera 15 minutos.",
            pt: "Chegaram códigos errados demais daqui: o limite é 20. Espere 15 minutos."), status: .tooManyRequests)
    static let signInFirst = Mistake(
        Phrase(
            en: "Your address already has an account. Sign in, then enter the code. Your password stays as it is.",
            es: "Tu correo ya tiene una cuenta. Inicia sesión y luego escribe el código. Tu contraseña no cambia.",
            pt: "Seu e-mail já tem uma conta. Entre nela e depois digite o código. Sua senha não muda."),
        status: .conflict)
    static let anotherAddress = Mistake(
        Phrase(
            en: "This code was sent to another address than your account's. Sign out, and open the link again.",
            es:
                "Este código se envió a un correo distinto al de tu cuenta. Cierra la sesión y abre el enlace de nuevo.",
            pt: "Este código foi enviado a um e-mail diferente do da sua conta. Saia e abra o link de novo."),
        field: "code", status: .conflict)
    static let inAnotherNetwork = Mistake(
        Phrase(
            en: "You can be in one network at a time. Leave yours under Settings, then enter this code again.",
            es: "Solo puedes estar en una red a la vez. Sal de la tuya en Ajustes y escribe este código de nuevo.",
            pt: "Você só pode estar em uma rede por vez. Saia da sua em Ajustes e digite este código de novo."),
        status: .conflict)
    static let alreadyActive = Mistake(
        Phrase(
            en: "They have activated, and need no code.", es: "Ya se activó y no necesita código.",
            pt: "A pessoa já se ativou e não precisa de código."), status: .conflict)

    static func tooManyCodes(to email: String) -> Mistake {
        let message = Phrase(
            en: "\(email) can be sent 5 codes a day. Try tomorrow.",
            es: "\(email) puede recibir 5 códigos al día. Intenta mañana.",
            pt: "\(email) pode receber 5 códigos por dia. Tente amanhã.")
        return Mistake(message, status: .tooManyRequests)
    }
}
