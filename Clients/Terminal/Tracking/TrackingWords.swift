import CercaText

enum TrackingWords {
    static let title = Phrase(en: "Team", es: "Equipo", pt: "Equipe")
    static let purpose = Phrase(
        en: "The tracking service: chat with your team, check in, and choose whether to share your position.",
        es: "El servicio de seguimiento: conversa con tu equipo, registra llegadas y decide si compartes tu posición.",
        pt: "O serviço de localização: converse com sua equipe, faça check-in e decida se compartilha sua posição.")
    static let sharing = Phrase(
        en: "You are sharing your position", es: "Compartes tu posición", pt: "Você está compartilhando sua posição")
    static let notSharing = Phrase(
        en: "You are not sharing your position", es: "No compartes tu posición",
        pt: "Você não está compartilhando sua posição")
    static let whoSees = Phrase(
        en: "Your network's administrators see where your devices are and have been.",
        es: "Quienes administran tu red ven dónde están y dónde estuvieron tus equipos.",
        pt: "Quem administra sua rede vê onde seus aparelhos estão e onde estiveram.")
    static let whileOff = Phrase(
        en: "A check-in or an SOS still says where you are.",
        es: "Un registro de llegada o un SOS sí indica dónde estás.",
        pt: "Um check-in ou um SOS ainda informa onde você está.")
    static let sources = Phrase(
        en: "This window sends no position by itself. Set up a phone app, or cercad, on the service's web pages.",
        es: "Esta ventana no envía posiciones por sí sola. Configura una aplicación, o cercad, en la web del servicio.",
        pt: "Esta janela não envia posições sozinha. Configure um aplicativo, ou o cercad, no site do serviço.")
    static let turnOn = Phrase(en: "Start sharing", es: "Compartir", pt: "Compartilhar")
    static let turnOff = Phrase(en: "Do not share", es: "No compartir", pt: "Não compartilhar")
    static let turnedOn = Phrase(en: "Sharing is on.", es: "Empezaste a compartir.", pt: "Compartilhamento ativado.")
    static let turnedOff = Phrase(
        en: "Sharing is off.", es: "Dejaste de compartir.", pt: "Compartilhamento desativado.")

    static let chatDetail = Phrase(en: "No new messages", es: "Sin mensajes nuevos", pt: "Sem mensagens novas")
    static let checkInDetail = Phrase(en: "Say where you are", es: "Avisa dónde estás", pt: "Avise onde você está")
    static let pastDetail = Phrase(en: "When and where", es: "Cuándo y dónde", pt: "Quando e onde")
    static let tripsDetail = Phrase(en: "Where you have gone", es: "Por dónde anduviste", pt: "Por onde você andou")
    static let membersDetail = Phrase(
        en: "Who is in your network", es: "Quién está en tu red", pt: "Quem está na sua rede")
    static let alertsDetail = Phrase(
        en: "Arrivals, departures, silences and SOS", es: "Llegadas, salidas, silencios y SOS",
        pt: "Chegadas, saídas, silêncios e SOS")

    static let members = Phrase(en: "Members", es: "Miembros", pt: "Membros")
    static let nobodyElse = Phrase(
        en: "Nobody else has joined yet. An administrator adds members on the web pages.",
        es: "Aún no se ha unido nadie más. Quien administra agrega miembros en la web.",
        pt: "Ninguém mais entrou ainda. Quem administra adiciona membros no site.")
    static let administrator = Phrase(en: "administrator", es: "administra la red", pt: "administra a rede")
    static let pending = Phrase(en: "has not joined yet", es: "aún no se une", pt: "ainda não entrou")
    static let shares = Phrase(en: "sharing", es: "comparte", pt: "compartilha")
    static let doesNotShare = Phrase(en: "not sharing", es: "no comparte", pt: "não compartilha")
    static let who = Phrase(en: "Who", es: "Quién", pt: "Quem")
    static let time = Phrase(en: "Time", es: "Hora", pt: "Hora")
    static let address = Phrase(en: "Address", es: "Dirección", pt: "Endereço")
    static let coordinates = Phrase(en: "Coordinates", es: "Coordenadas", pt: "Coordenadas")
}
