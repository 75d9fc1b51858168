import CercaText

enum NotificationWords {
    static let title = Phrase(en: "Notifications", es: "Notificaciones", pt: "Notificações")
    static let none = Phrase(en: "No exposure found", es: "Sin contactos de riesgo", pt: "Nenhum contato de risco")
    static let noneDetail = Phrase(
        en: "Keep taking care: Cerca only knows of those who take part.",
        es: "Sigue cuidándote: Cerca solo sabe de quienes participan.",
        pt: "Continue se cuidando: o Cerca só sabe de quem participa.")
    static let howChecking = Phrase(
        en: "Every few hours this device fetches the keys of people who tested positive and compares them, here, "
            + "with what it has heard.",
        es: "Cada pocas horas este equipo descarga las llaves de quienes dieron positivo y las compara, aquí mismo, "
            + "con lo que ha detectado.",
        pt: "A cada poucas horas este aparelho baixa as chaves de quem testou positivo e as compara, aqui mesmo, "
            + "com o que detectou.")
    static let lastCheck = Phrase(en: "Last check", es: "Última consulta", pt: "Última consulta")
    static let checkNow = Phrase(en: "Check now", es: "Consultar ahora", pt: "Consultar agora")
    static let checking = Phrase(en: "Checking...", es: "Consultando...", pt: "Consultando...")
    static let nothingNew = Phrase(
        en: "Checked: nothing new.", es: "Listo: no hay nada nuevo.", pt: "Pronto: nada de novo.")

    static let possibleInfection = Phrase(en: "Possible infection", es: "Posible contagio", pt: "Possível contágio")
    static let exposureDetail = Phrase(
        en: "You were near someone who has since tested positive.",
        es: "Estuviste cerca de alguien que después dio positivo.",
        pt: "Você esteve perto de alguém que depois testou positivo.")
    static let contactOn = Phrase(en: "Contact on", es: "Contacto el", pt: "Contato em")
    static let notADiagnosis = Phrase(
        en: "This does not mean that you are ill. But you could pass the infection on before you feel anything, so "
            + "what you do in the next few days matters.",
        es: "Esto no significa que tengas la enfermedad. Pero podrías contagiar antes de sentir algo, así que lo "
            + "que hagas en los próximos días importa.",
        pt: "Isso não quer dizer que você esteja doente. Mas você pode transmitir antes de sentir qualquer coisa, "
            + "então o que fizer nos próximos dias importa.")
    static let onlyYouKnow = Phrase(
        en: "This was worked out on your device, and nobody else has been told.",
        es: "Esto se calculó en tu equipo y no se le ha dicho a nadie más.",
        pt: "Isso foi calculado no seu aparelho, e ninguém mais foi informado.")
    static let seeWhatToDo = Phrase(en: "See what to do", es: "Ver qué hacer", pt: "Ver o que fazer")
    static let acknowledging = Phrase(
        en: "Marking it as read...", es: "Marcando como leído...", pt: "Marcando como lido...")
    static let waiting = Phrase(
        en: "A notification is waiting. It opens when you finish here.",
        es: "Tienes una notificación. Se abrirá cuando termines aquí.",
        pt: "Há uma notificação. Ela abre quando você terminar aqui.")

    static let whatToDo = Phrase(en: "What to do", es: "Qué hacer", pt: "O que fazer")
    static let steps = [
        Phrase(
            en: "Stay at home if you can, and wear a mask near other people.",
            es: "Quédate en casa si puedes y usa cubrebocas cerca de otras personas.",
            pt: "Fique em casa se puder e use máscara perto de outras pessoas."),
        Phrase(
            en: "Ask your health service when to get tested.",
            es: "Pregunta en tu servicio de salud cuándo hacerte una prueba.",
            pt: "Pergunte ao seu serviço de saúde quando fazer um teste."),
        Phrase(
            en: "Watch for symptoms. If breathing gets hard, seek help at once.",
            es: "Vigila tus síntomas. Si te cuesta respirar, busca ayuda de inmediato.",
            pt: "Observe os sintomas. Se sentir falta de ar, procure ajuda na hora."),
    ]

    static let positive = Phrase(
        en: "Positive test reported", es: "Prueba positiva reportada", pt: "Teste positivo informado")
    static let positiveDetail = Phrase(
        en: "Follow what your doctor or health authority tells you.",
        es: "Sigue las indicaciones de tu médico o autoridad de salud.",
        pt: "Siga as orientações do médico ou da autoridade de saúde.")
    static let isolate = Phrase(en: "While you isolate", es: "Durante tu aislamiento", pt: "Durante o isolamento")
    static let isolation = [
        Phrase(
            en: "Stay at home, in a room of your own if you can, with a window open.",
            es: "Quédate en casa, si puedes en un cuarto aparte y con la ventana abierta.",
            pt: "Fique em casa, se possível em um quarto separado e de janela aberta."),
        Phrase(
            en: "Have no visitors, and wear a mask in shared rooms.",
            es: "No recibas visitas y usa cubrebocas en los espacios comunes.",
            pt: "Não receba visitas e use máscara nos espaços comuns."),
        Phrase(
            en: "Ask someone to leave food and medicine at your door.",
            es: "Pide que te dejen comida y medicinas en la puerta.",
            pt: "Peça que deixem comida e remédios na sua porta."),
        Phrase(
            en: "If breathing gets hard or your chest hurts, call emergency services.",
            es: "Si te cuesta respirar o te duele el pecho, llama a emergencias.",
            pt: "Se sentir falta de ar ou dor no peito, ligue para a emergência."),
    ]

    static let advice = Phrase(
        en: "Your health authority's advice", es: "Recomendaciones de tu autoridad de salud",
        pt: "Orientações da sua autoridade de saúde")
    static let openAdvice = Phrase(en: "Open the advice", es: "Abrir recomendaciones", pt: "Abrir orientações")
    static let opening = Phrase(
        en: "Opening it in your browser.", es: "Se está abriendo en tu navegador.", pt: "Abrindo no seu navegador.")
    static let cannotOpen = Phrase(
        en: "No browser could be opened. Copy the address instead.",
        es: "No se pudo abrir un navegador. Copia la dirección.",
        pt: "Não foi possível abrir um navegador. Copie o endereço.")
}
