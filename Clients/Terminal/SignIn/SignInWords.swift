import CercaText

enum SignInWords {
    static let signIn = Phrase(en: "Sign in", es: "Iniciar sesión", pt: "Entrar")
    static let address = Phrase(en: "Server's address", es: "Dirección del servidor", pt: "Endereço do servidor")
    static let addressHint = Phrase(
        en: "The one that you open in a browser, such as cerca.example.org",
        es: "La que abres en el navegador, como cerca.example.org",
        pt: "O que você abre no navegador, como cerca.example.org")
    static let badAddress = Phrase(
        en: "Write the address as https://HOST. Plain http:// is only for this machine.",
        es: "Escribe la dirección como https://SERVIDOR. http:// solo sirve para esta máquina.",
        pt: "Escreva o endereço como https://SERVIDOR. http:// só serve para esta máquina.")
    static let openThis = Phrase(
        en: "On any device, open:", es: "En cualquier equipo, abre:", pt: "Em qualquer aparelho, abra:")
    static let typeCode = Phrase(
        en: "Sign in there, and enter this code:", es: "Inicia sesión allí y escribe este código:",
        pt: "Entre por lá e digite este código:")
    static let openBrowser = Phrase(en: "Open a browser", es: "Abrir el navegador", pt: "Abrir o navegador")
    static let noBrowser = Phrase(
        en: "No browser opened. Use another device.", es: "No se abrió un navegador. Usa otro equipo.",
        pt: "Nenhum navegador abriu. Use outro aparelho.")
    static let waiting = Phrase(
        en: "Waiting for you to allow it...", es: "Esperando tu permiso...", pt: "Aguardando sua permissão...")
    static let denied = Phrase(
        en: "The sign-in was refused in the browser.", es: "El acceso se rechazó en el navegador.",
        pt: "A entrada foi recusada no navegador.")
    static let expired = Phrase(
        en: "The code has expired. Sign in again for a new one.",
        es: "El código venció. Inicia sesión otra vez para obtener otro.",
        pt: "O código expirou. Entre de novo para receber outro.")
    static let ended = Phrase(en: "Your sign-in has ended.", es: "Tu sesión terminó.", pt: "Sua sessão terminou.")
    static let signInAgain = Phrase(
        en: "Sign in again to go on.", es: "Inicia sesión de nuevo para seguir.", pt: "Entre de novo para continuar.")
    static let notSaved = Phrase(
        en: "The file that remembers your sign-in could not be written.",
        es: "No se pudo escribir el archivo que recuerda tu sesión.",
        pt: "Não foi possível gravar o arquivo que lembra sua sessão.")

    static let signOut = Phrase(en: "Sign out", es: "Cerrar sesión", pt: "Sair da conta")
    static let effect = Phrase(
        en: "This terminal loses its access. Your data and your other devices stay as they are.",
        es: "Esta terminal pierde su acceso. Tus datos y tus otros equipos no cambian.",
        pt: "Este terminal perde o acesso. Seus dados e seus outros aparelhos não mudam.")
    static let signedOut = Phrase(en: "You are signed out.", es: "Cerraste la sesión.", pt: "Você saiu da conta.")
    static let forget = Phrase(en: "Sign out here only", es: "Cerrar solo aquí", pt: "Sair só aqui")
    static let notRevoked = Phrase(
        en: "The server could not be told to end this terminal's access.",
        es: "No se pudo pedir al servidor que quite el acceso a esta terminal.",
        pt: "Não foi possível pedir ao servidor que encerre o acesso deste terminal.")
    static let revokeElsewhere = Phrase(
        en: "You can end it later in a browser, on your account's page.",
        es: "Puedes quitarlo después en un navegador, en la página de tu cuenta.",
        pt: "Você pode encerrá-lo depois em um navegador, na página da sua conta.")
}
