import CercaBase
import CercaGeo
import CercaText

enum TripWords {
    static let date = Phrase(en: "Date", es: "Fecha", pt: "Data")
    static let start = Phrase(en: "Start", es: "Salida", pt: "Saída")
    static let end = Phrase(en: "End", es: "Llegada", pt: "Chegada")
    static let duration = Phrase(en: "Duration", es: "Duración", pt: "Duração")
    static let distance = Phrase(en: "Distance", es: "Distancia", pt: "Distância")
    static let point = Phrase(en: "Point", es: "Punto", pt: "Ponto")
    static let points = Phrase(en: "Points", es: "Puntos", pt: "Pontos")
    static let time = Phrase(en: "Time", es: "Hora", pt: "Hora")
    static let address = Phrase(en: "Address", es: "Dirección", pt: "Endereço")
    static let running = Phrase(en: "Under way", es: "En curso", pt: "Em andamento")
    static let show = Phrase(en: "Show", es: "Mostrar", pt: "Mostrar")
    static let earlier = Phrase(en: "Earlier days", es: "Días anteriores", pt: "Dias anteriores")
    static let mine = Phrase(en: "My trips", es: "Mis viajes", pt: "Minhas viagens")
    static let network = Phrase(en: "The network's trips", es: "Viajes de la red", pt: "Viagens da rede")
    static let all = Phrase(en: "All trips", es: "Todos los viajes", pt: "Todas as viagens")
    static let map = Phrase(en: "Map of the trip", es: "Mapa del viaje", pt: "Mapa da viagem")
    static let download = Phrase(en: "Download:", es: "Descargar:", pt: "Baixar:")
    static let hideFlagged = Phrase(
        en: "Hide the points left out", es: "Ocultar los puntos omitidos", pt: "Ocultar os pontos omitidos")
    static let mapHint = Phrase(
        en: "Choose a point for its time and address. Zoom in to see more of them.",
        es: "Elige un punto para ver su hora y dirección. Acerca el mapa para ver más.",
        pt: "Escolha um ponto para ver a hora e o endereço. Aproxime o mapa para ver mais.")
    static let estimated = Phrase(
        en: "The device woke up on its way, so the time of the start is an estimate.",
        es: "El dispositivo se activó ya en camino, así que la hora de salida es aproximada.",
        pt: "O dispositivo acordou já a caminho, então a hora de saída é aproximada.")
    static let recorded = Phrase(
        en: "Members can see that you looked at their trips.",
        es: "Los miembros pueden ver que consultaste sus viajes.",
        pt: "Os membros podem ver que você consultou as viagens deles.")
    static let noneOfMine = Phrase(
        en: "No trips on these days. Choose others, turn sharing on and set up a device, or import a file in Settings.",
        es:
            "No hay viajes en estos días. Elige otros, comparte tu posición con un dispositivo o importa un archivo en Ajustes.",
        pt:
            "Nenhuma viagem nesses dias. Escolha outros, compartilhe sua posição com um dispositivo ou importe um arquivo em Ajustes."
    )
    static let none = Phrase(
        en: "No trips on these days. Choose others.", es: "No hay viajes en estos días. Elige otros.",
        pt: "Nenhuma viagem nesses dias. Escolha outros.")
    static let stayed = Phrase(
        en: "Reported positions, but made no trip.", es: "Envió posiciones, pero no hizo ningún viaje.",
        pt: "Enviou posições, mas não fez nenhuma viagem.")

    static func trips(of name: String) -> Phrase {
        Phrase(en: "Trips of \(name)", es: "Viajes de \(name)", pt: "Viagens de \(name)")
    }

    static func trip(on date: Phrase) -> Phrase {
        Phrase(en: "Trip on \(date[.english])", es: "Viaje del \(date[.spanish])", pt: "Viagem de \(date[.portuguese])")
    }

    static func showFlagged(_ count: Int) -> Phrase {
        Phrase(
            en: "Show the points left out (\(count))", es: "Mostrar los puntos omitidos (\(count))",
            pt: "Mostrar os pontos omitidos (\(count))")
    }

    static func sampled(_ count: Int) -> Phrase {
        Phrase(
            en: "This is an even sample of its \(count) points. The downloads have them all.",
            es: "Esta es una muestra uniforme de sus \(count) puntos. Las descargas los tienen todos.",
            pt: "Esta é uma amostra uniforme dos \(count) pontos. Os arquivos para baixar têm todos.")
    }

    /// Such as `35 min` or `2 h 5 min`.
    static func length(seconds: Int) -> String {
        let minutes = max((seconds + 30) / 60, 1)
        return minutes < 60 ? "\(minutes) min" : "\(minutes / 60) h \(minutes % 60) min"
    }

    static func reason(_ flag: PointFlag) -> Phrase {
        switch flag {
        case .badTime: Phrase(en: "Unlikely time", es: "Hora dudosa", pt: "Hora duvidosa")
        case .inaccurate: Phrase(en: "Poor accuracy", es: "Poca precisión", pt: "Pouca precisão")
        case .sameTime: Phrase(en: "Repeated time", es: "Hora repetida", pt: "Hora repetida")
        case .spike: Phrase(en: "Impossible jump", es: "Salto imposible", pt: "Salto impossível")
        case .drift: Phrase(en: "Standing still", es: "Sin moverse", pt: "Parado")
        case .otherDevice: Phrase(en: "Another device", es: "Otro dispositivo", pt: "Outro dispositivo")
        }
    }
}
