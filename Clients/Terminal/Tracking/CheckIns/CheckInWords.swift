import CercaText

enum CheckInWords {
    static let past = Phrase(en: "Past check-ins", es: "Llegadas anteriores", pt: "Check-ins anteriores")
    static let none = Phrase(
        en: "No check-ins yet. Go back and check in to make one.",
        es: "Aún no hay llegadas. Vuelve atrás para registrar una.",
        pt: "Ainda não há check-ins. Volte para fazer um.")
    static let whereAreYou = Phrase(en: "Where are you?", es: "¿Dónde estás?", pt: "Onde você está?")
    static let place = Phrase(en: "A named place", es: "Un lugar con nombre", pt: "Um local com nome")
    static let placeDetail = Phrase(en: "One of your network's", es: "Uno de tu red", pt: "Um dos da sua rede")
    static let noPlaces = Phrase(
        en: "Your network has named no places. Go back and type coordinates.",
        es: "Tu red no tiene lugares con nombre. Vuelve atrás y escribe las coordenadas.",
        pt: "Sua rede não tem locais com nome. Volte e digite as coordenadas.")
    static let typeThem = Phrase(en: "Type or paste them", es: "Escríbelas o pégalas", pt: "Digite-as ou cole-as")
    static let coordinatesHint = Phrase(
        en: "Latitude and longitude, such as -27.6011, -48.5196",
        es: "Latitud y longitud, por ejemplo -27.6011, -48.5196",
        pt: "Latitude e longitude, por exemplo -27.6011, -48.5196")
    static let badCoordinates = Phrase(
        en: "Write two numbers: a latitude from -90 to 90, and a longitude from -180 to 180.",
        es: "Escribe dos números: una latitud de -90 a 90 y una longitud de -180 a 180.",
        pt: "Escreva dois números: uma latitude de -90 a 90 e uma longitude de -180 a 180.")
    static let lastPosition = Phrase(en: "My last position", es: "Mi última posición", pt: "Minha última posição")
    static let lastDetail = Phrase(
        en: "As your devices reported it", es: "La que enviaron tus equipos", pt: "A que seus aparelhos enviaram")
    static let noPosition = Phrase(
        en: "No device of yours is sharing a position. Choose a place, or type coordinates.",
        es: "Ningún equipo tuyo comparte una posición. Elige un lugar o escribe las coordenadas.",
        pt: "Nenhum aparelho seu compartilha uma posição. Escolha um local ou digite as coordenadas.")
    static let isThisIt = Phrase(
        en: "Is this where you are? Your network's administrators will be told.",
        es: "¿Estás aquí? Se avisará a quienes administran tu red.",
        pt: "É aqui que você está? Quem administra sua rede será avisado.")
    static let noteHint = Phrase(en: "Optional", es: "Opcional", pt: "Opcional")
    static let confirm = Phrase(en: "Confirm check-in", es: "Confirmar llegada", pt: "Confirmar check-in")

    static func reported(at time: Phrase) -> Phrase {
        Phrase(
            en: "Reported on \(time[.english])", es: "Enviada el \(time[.spanish])",
            pt: "Enviada em \(time[.portuguese])")
    }
}
