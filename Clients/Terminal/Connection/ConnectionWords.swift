import CercaText

enum ConnectionWords {
    static let title = Phrase(en: "Not connected", es: "Sin conexión", pt: "Sem conexão")
    static let connecting = Phrase(en: "Connecting...", es: "Conectando...", pt: "Conectando...")
    static let consequence = Phrase(
        en: "Without it, no contact is recorded and no warning can reach you.",
        es: "Sin él no se registran contactos ni te llegan avisos.",
        pt: "Sem ele, nenhum contato é registrado e nenhum aviso chega até você.")
    static let silent = Phrase(
        en: "Cerca's daemon does not answer.", es: "El servicio de Cerca no responde.",
        pt: "O serviço do Cerca não responde.")
    static let restart = Phrase(
        en: "If this lasts, stop it and start it again.", es: "Si sigue así, detenlo y vuelve a iniciarlo.",
        pt: "Se continuar assim, pare-o e inicie-o de novo.")
    static let start = Phrase(
        en: "To start it, in another terminal", es: "Para iniciarlo, en otra terminal",
        pt: "Para iniciá-lo, em outro terminal")
    static let diagnose = Phrase(en: "If it will not start", es: "Si no arranca", pt: "Se ele não iniciar")
    static let retrying = Phrase(
        en: "Leave this window open: it connects by itself.", es: "Deja abierta esta ventana: se conecta sola.",
        pt: "Deixe esta janela aberta: ela se conecta sozinha.")
}
